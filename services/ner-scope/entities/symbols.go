package entities

import (
	"strings"

	"tenor/services/ner-scope/companies"
	"tenor/shared/text"
)

// symbol is a ticker as a story writes it.
type symbol struct {
	text.Range
	ticker string
	// opens is the token at which its notation starts, and so where the name that it settles ends.
	opens int
	// marked says that its form leaves no doubt that it is a ticker, as "(MU)" does not.
	marked bool
	// abroad says that it is not a US ticker, whatever it looks like.
	abroad bool
	// follows is the name before it, and owned says that it is that name's ticker.
	follows *spelling
	owned   bool
}

// isShare is false of the code of an index, a currency or a future: "<.SPX>", "<EUR=>", "<CLc1>".
func (sym *symbol) isShare() bool {
	return sym.ticker != "" && sym.ticker[0] != '.' && !strings.ContainsAny(sym.ticker, "=^")
}

var (
	usExchanges = companies.NewWordSet(`nyse nasdaq amex nysemkt nyseamerican nysearca arca nasdaqgs nasdaqgm nasdaqcm
		otc otcqb otcqx otcmkts otcbb otcpk pink bats cboe american mkt`)
	// Each exchange abroad has the suffix that its symbols carry in the directory.
	foreignExchanges = map[string]string{
		"TSX": "TO", "TSXV": "V", "CSE": "CN", "CVE": "V", "LSE": "L", "LON": "L", "AIM": "L", "ASX": "AX", "NSE": "NS", "BSE": "BO",
		"HKEX": "HK", "HKG": "HK", "SEHK": "HK", "TYO": "T", "ETR": "DE", "XETRA": "DE", "FRA": "F", "FSE": "F", "EPA": "PA",
		"AMS": "AS", "SIX": "SW", "SWX": "SW", "KRX": "KS", "SGX": "SI", "JSE": "J", "STO": "ST", "BIT": "MI", "BME": "MC",
	}
	usSuffixes = text.Words("N O OQ K A P PK OB US")
)

// readSymbols finds "$AAPL", "<BA.N>", "(BA.N)", "(NYSE: BRK.B)" and "(MU)".
func (s *story) readSymbols() {
	for _, sentence := range s.Sentences {
		for i := sentence.From; i < sentence.To; i++ {
			switch word := s.Tokens[i].Text; {
			case word[0] == '$' && len(word) > 1 && isTicker(strings.ToUpper(word[1:])) && !isDigit(word[1]):
				s.addSymbol(symbol{Range: one(i), ticker: word[1:], opens: s.bracketBefore(i), marked: true}, i)
			case word[0] == '<' && len(word) > 2:
				s.addSymbol(instrument(word[1:len(word)-1], one(i), i), i)
			case word == ":" && i > sentence.From:
				s.readListing(i, sentence)
			case word == "(" || word == "[":
				s.readBracket(i, sentence)
			}
		}
	}
}

// readListing reads the exchange before a colon and the ticker after it.
func (s *story) readListing(colon int, sentence text.Sentence) {
	exchange := s.Tokens[colon-1].Text
	suffix, abroad := foreignExchanges[exchange]
	at := s.tickerAt(colon+1, sentence)
	if at.Len() == 0 || !abroad && !usExchanges.Has(exchange) {
		return
	}
	from := colon - 1
	for from > sentence.From && usExchanges.Has(s.Tokens[from-1].Text) {
		from--
	}
	if at.To < sentence.To && s.headline[s.Tokens[colon].Sentence] && s.bracketBefore(from) == from && isWord(s.Tokens[at.To].Text) {
		return // "NASDAQ: TECH STOCKS FALL"
	}
	ticker := s.Span(at).Text
	if abroad {
		ticker += "." + suffix
	}
	s.addSymbol(symbol{Range: at, ticker: ticker, opens: s.bracketBefore(from), marked: true, abroad: abroad}, from)
}

// readBracket reads a ticker that stands alone in brackets.
func (s *story) readBracket(open int, sentence text.Sentence) {
	at := s.tickerAt(open+1, sentence)
	if at.Len() == 0 || at.To == sentence.To || !strings.Contains(")],-", s.Tokens[at.To].Text) {
		if code := s.word(open + 1); open+2 < sentence.To && s.word(open+2) == ")" && isInstrument(code) {
			s.addSymbol(instrument(code, one(open+1), open), open+1)
		}
		return
	}
	code := s.Span(at).Text
	if isInstrument(code) && len(s.dir.Holders(s.candidates[:0], code)) == 0 || len(code) > 6 {
		s.addSymbol(instrument(code, at, open), at.From)
	} else if !isDigit(code[0]) || strings.Contains(code, ".") {
		s.symbols = append(s.symbols, symbol{Range: at, ticker: companies.Symbol(code), opens: open})
	}
}

// instrument reads a Reuters code, whose suffix names the exchange and whose small letter names the share class.
func instrument(code string, at text.Range, opens int) symbol {
	root, suffix, _ := strings.Cut(code, ".")
	if !usSuffixes[suffix] || root == "" {
		return symbol{Range: at, ticker: code, opens: opens, marked: true, abroad: true}
	}
	if last := len(root) - 1; last > 0 && 'a' <= root[last] && root[last] <= 'z' {
		root = root[:last] + "." + root[last:]
	}
	return symbol{Range: at, ticker: root, opens: opens, marked: true}
}

func isInstrument(code string) bool {
	root, suffix, _ := strings.Cut(code, ".")
	return len(root) > 1 && 0 < len(suffix) && len(suffix) <= 2 && isTicker(suffix) && !isDigit(suffix[0]) &&
		isTicker(strings.TrimRight(root, "abcdefghijklmnopqrstuvwxyz_")) || len(root) == 1 && usSuffixes[suffix] && isTicker(root)
}

func (s *story) addSymbol(sym symbol, from int) {
	if s.taken[sym.From] {
		return
	}
	sym.ticker = companies.Symbol(sym.ticker)
	s.take(text.Range{From: from, To: sym.To})
	s.symbols = append(s.symbols, sym)
}

// tickerAt returns the tokens from i on that have a ticker's form, as "MU" and "BRK-B" do.
func (s *story) tickerAt(i int, sentence text.Sentence) text.Range {
	if i >= sentence.To || !isTicker(s.Tokens[i].Text) {
		return text.Range{}
	}
	if i+2 < sentence.To && s.Joined(i+1) && s.Joined(i+2) && strings.Contains("-/", s.word(i+1)) && len(s.word(i+2)) == 1 && isTicker(s.word(i+2)) {
		return text.Range{From: i, To: i + 3}
	}
	return one(i)
}

func (s *story) bracketBefore(i int) int {
	if before := s.word(i - 1); before == "(" || before == "[" {
		return i - 1
	}
	return i
}

func isTicker(word string) bool {
	const longest = 12
	for i := range len(word) {
		if b := word[i]; !isUpper(b) && !isDigit(b) && (b != '.' || i == 0) {
			return false
		}
	}
	return word != "" && len(word) <= longest && strings.Count(word, ".") < 2
}
