package story

// Cue is a set of classes of words. The classes let a few hundred training
// stories teach what would take thousands word by word; a model learns what each is worth.
type Cue uint32

// The classes. Capital, Number and Code come from a token's form.
const (
	Capital Cue = 1 << iota
	Number
	Code
	Comma
	Stop
	Opening
	Closing
	Quote
	And
	Article
	Of
	Possessive
	Preposition
	Relative
	Clause
	Contrast
	Example
	Rival
	Speech
	Analyst
	Rating
	Broker
	Outlet
	Stock
	Market
	Deal
	Roundup
	Debris
	We
	Anaphor
	Auxiliary
	Contest
)

var cueWords = map[Cue]string{
	Comma:       ",",
	Stop:        ". ! ?",
	Opening:     "( [",
	Closing:     ") ]",
	Quote:       `" “ ”`,
	And:         "and or & nor",
	Article:     "the a an",
	Of:          "of",
	Possessive:  "'s ’s ' ’",
	Preposition: "from with by to for against at in on over into between about through like than via under toward towards",
	Relative:    "which who whose where whom",
	Clause:      "; : -- — – as after because when since if unless so that before until amid following while whereas but although though",
	Contrast:    "while whereas but although though however meanwhile yet despite elsewhere separately conversely unlike",
	Example:     "including include includes included such like among alongside namely",
	Rival:       "rival rivals competitor competitors peer peers competition compete competes competing versus vs vs. compared than unlike",
	Speech: "said says say saying wrote writes told tells according noted notes added adds reported reports " +
		"estimates estimated predicts believes thinks argues showed shows cited citing commented explained",
	Analyst: "analyst analysts strategist strategists economist economists researcher researchers brokerage broker polled " +
		"surveyed consensus data survey poll compiled note clients manager trader portfolio",
	Rating: "downgrade downgrades downgraded upgrade upgrades upgraded reiterated reiterates initiated initiates " +
		"rating ratings rated target overweight underweight outperform underperform coverage rank",
	Broker: "capital securities research partners advisors advisers management asset investment investments markets wealth " +
		"analytics associates insights intelligence consulting goldman morgan jpmorgan ubs citi citigroup barclays suisse deutsche " +
		"jefferies rbc bmo cowen piper stifel wedbush bernstein oppenheimer baird nomura mizuho evercore keybanc needham " +
		"raymond canaccord macquarie bofa merrill moody fitch gartner idc nielsen",
	Outlet: "reuters bloomberg cnbc zacks factset refinitiv thomson journal times post news newswire prnewswire wire press ap afp " +
		"marketwatch barron benzinga fool forbes fortune yahoo getty morningstar techcrunch cnn bbc insider magazine",
	Stock: "shares share stock stocks",
	Market: "market markets economy economic industry sector sectors index indexes indices dow nasdaq s&p ftse stoxx futures " +
		"inflation gdp fed treasury yields benchmark stocks equities recession tariffs crude global",
	Deal: "merger merge merging acquire acquires acquired acquiring acquisition buy buys buying bought takeover bid offer deal " +
		"sell sells sold stake partnership partner partners venture agreement alliance contract supply collaboration " +
		"sue sues sued suing lawsuit suit dispute settlement settle patent talks vs vs. versus battle war",
	Roundup: "stocks movers gainers losers winners picks companies roundup highlights watch names more best top briefing",
	Debris: "disclosure disclosures position positions recommends owns copyright © subscribe newsletter click reporting editing " +
		"photo photos image images credit follow read related more free download sponsored advertisement originally appeared " +
		"article email tweet sign contact contacts visit rights reserved author contributed trending also",
	We:        "we our us we're we’re we've we’ve",
	Anaphor:   "it its it's it’s they their them this these he she his her company firm both",
	Auxiliary: "is are was were has have had will would could may might can should did does do",
	Contest: "beat beats beating won wins win lost loses lose losing sued sues suing overtook overtakes overtake outsold outpaced " +
		"surpassed surpasses topped ahead behind trails trailed lags lagged replace replaces replaced displaced poached " +
		"threat threatens challenge challenges expense defeated switched switch dropped ditched better worse against",
}
