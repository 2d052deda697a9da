package explorer

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/text/unicode/norm"
)

//go:embed sql
var sqlFiles embed.FS

func statement(name string) string {
	sql, err := sqlFiles.ReadFile("sql/" + name + ".sql")
	if err != nil {
		panic(err)
	}
	return string(sql)
}

const (
	listLength  = 15
	pageLength  = 20
	readTimeout = 20 * time.Second
)

// entity is a row of the movers or of a search. Only a mover has figures.
type entity struct {
	ID, Type, Name, Ticker, Sector string
	Stories                        int
	Score                          *float64
}

// days are where the movers' window ends, and where its neighbours do.
type days struct {
	Last           time.Time
	Earlier, Later *time.Time
}

// headline is a story in an entity's list.
type headline struct {
	Key                     string
	PublishedAt             time.Time
	DateOnly                bool
	Source, Role, Sentiment string
	Score                   float64
	IsCopy                  bool
	Title                   string
}

// snapshot runs queries in one transaction, and skips all after the first that fails.
type snapshot struct {
	ctx context.Context
	tx  pgx.Tx
	err error
}

func all[T any](s *snapshot, name string, args ...any) (found []T) {
	if s.err == nil {
		rows, _ := s.tx.Query(s.ctx, statement(name), args...)
		found, s.err = pgx.CollectRows(rows, pgx.RowToStructByPos[T])
	}
	return found
}

func first[T any](rows []T) *T {
	if len(rows) == 0 {
		return nil
	}
	return &rows[0]
}

// read fills the page from one snapshot, so that its figures agree.
func (p *page) read(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	err := pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: statement("begin")}, func(tx pgx.Tx) error {
		s := &snapshot{ctx: ctx, tx: tx}
		p.readList(s)
		p.readEntity(s)
		p.readStory(s)
		return s.err
	})
	const undefinedTable = "42P01"
	if fault, ok := errors.AsType[*pgconn.PgError](err); ok && fault.Code == undefinedTable {
		return nil // aggregate has not run yet
	}
	return err
}

func (p *page) readList(s *snapshot) {
	if p.Search != "" {
		p.List = all[entity](s, "search", strings.ToUpper(strings.TrimPrefix(p.Search, "$")), namePattern(p.Search), listLength+1)
		p.List, p.MoreFound = p.List[:min(len(p.List), listLength)], len(p.List) > listLength
	} else if p.Days = first(all[days](s, "days", p.day, p.Window.days)); p.Days != nil {
		p.List = all[entity](s, "movers", p.Days.Last, p.Window.days, listLength)
	}
}

func (p *page) readEntity(s *snapshot) {
	if p.Entity = first(p.List); p.entity != "" {
		p.Entity = first(all[entity](s, "entity", p.entity))
		p.EntityGone = p.Entity == nil
	}
	if p.Entity == nil {
		return
	}
	p.query.Set("entity", p.Entity.ID) // so that links stay with it when the movers change
	p.Chart = newChart(all[bucket](s, "series", p.Entity.ID, p.day, p.Range.days, p.Range.unit), p.Range)
	if !p.Paged() && p.entity == "" && p.day != endOfTime {
		p.before = p.day.AddDate(0, 0, 1)
		p.query.Set("before", p.before.Format(time.RFC3339))
	}
	p.Headlines = all[headline](s, "headlines", p.Entity.ID, p.before, p.beforeKey, pageLength+1)
	if len(p.Headlines) > pageLength {
		p.Headlines = p.Headlines[:pageLength]
		p.Oldest = &p.Headlines[pageLength-1]
	}
}

func (p *page) readStory(s *snapshot) {
	key := p.story
	if latest := first(p.Headlines); latest != nil {
		key = cmp.Or(key, latest.Key)
	}
	if key == "" || p.Paste.Sent {
		return
	}
	found := first(all[story](s, "story", key))
	if p.StoryGone = found == nil; found != nil {
		p.Article = newArticle(key, *found, all[verdict](s, "verdicts", key), all[mark](s, "marks", key))
	}
}

// namePattern matches the words as typed, with or without accents: "nestle" finds Nestlé.
func namePattern(words string) string {
	base := func(r rune) rune { return unicode.ToLower([]rune(norm.NFD.String(string(r)))[0]) }
	accented := map[rune]string{}
	for r := 'À'; r <= 'ž'; r++ {
		accented[base(r)] += string(r)
	}
	var pattern strings.Builder
	for _, r := range norm.NFC.String(words) {
		switch {
		case unicode.IsLetter(r):
			pattern.WriteString("[" + string([]rune{base(r), unicode.ToLower(r), unicode.ToUpper(r)}) + accented[base(r)] + "]")
		case r == '\'', r == '’':
			pattern.WriteString("['’]")
		default:
			pattern.WriteString(regexp.QuoteMeta(string(r)))
		}
	}
	return pattern.String()
}
