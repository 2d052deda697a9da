package store

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"tenor/services/aggregate/copies"
	"tenor/services/aggregate/revisions"
)

// change replaces the shown version of one story. Either side may be nil.
type change struct {
	closed, opened *version
}

// settle returns the changes that make what is shown agree with the ledger.
func (l *ledger) settle(ctx context.Context, tx pgx.Tx, model string) ([]change, error) {
	var changes []change
	for _, key := range slices.Sorted(maps.Keys(l.entries)) {
		changes = append(changes, l.entries[key].changes(key, model)...)
	}
	var removed, added []*copies.Story
	for _, c := range changes {
		if c.closed != nil {
			removed = append(removed, &c.closed.Story)
		}
		if c.opened != nil {
			added = append(added, &c.opened.Story)
		}
	}
	neighbours := &shelf{ctx: ctx, tx: tx}
	err := copies.Relink(removed, added, neighbours)
	for _, c := range neighbours.lent {
		if c.opened.CopyOf != c.closed.CopyOf {
			changes = append(changes, c)
		}
	}
	for _, c := range changes {
		if c.opened != nil {
			c.opened.id = l.newID()
		}
	}
	return changes, err
}

// changes compares the stories that stand under a key with those shown.
func (e *entry) changes(key, model string) (changes []change) {
	var all []*revisions.Revision
	for _, r := range e.revisions {
		all = append(all, &r.Revision)
	}
	gone := maps.Clone(e.shown)
	for _, s := range revisions.Resolve(key, all) {
		r := e.revisions[s.Revision.Hash]
		a := e.analysisToShow(r, model)
		old := e.shown[s.StoryKey]
		delete(gone, s.StoryKey)
		if old == nil || old.analysisID != a.id || old.Corrected != s.Corrected {
			changes = append(changes, change{old, &version{revisionID: r.id, analysisID: a.id, Story: copies.Story{
				Key: s.StoryKey, PublishedAt: r.PublishedAt, Corrected: s.Corrected, Fingerprint: copies.ReadFingerprint(a.fingerprint),
			}}})
		}
	}
	for _, old := range gone {
		changes = append(changes, change{closed: old})
	}
	return changes
}

// analysisToShow keeps to a revision's first analysis until a switch names another
// model. So new stories appear whatever model the stages run, and a resend changes nothing.
func (e *entry) analysisToShow(r *revision, model string) *analysis {
	choice := r.analyses[0]
	for _, a := range r.analyses {
		if a.model == model {
			return a
		}
		for _, v := range e.shown {
			if v.analysisID == a.id {
				choice = a
			}
		}
	}
	return choice
}

// An interval of zero is UTC, without the cost of looking up a zone for each row.
var (
	addHourly = addSums("hourly_sums", "hour", "date_trunc('hour', published_at AT TIME ZONE interval '0') AT TIME ZONE interval '0'")
	addDaily  = addSums("daily_sums", "day", "(published_at AT TIME ZONE interval '0')::date")
)

func addSums(table, period, ofPublication string) string {
	return strings.NewReplacer("{sums}", table, "{period}", period, "{of_publication}", ofPublication).Replace(statement("add_sums"))
}

// queueChanges records the changes, and keeps every derived table in step with them.
func queueChanges(batch *pgx.Batch, changes []change) {
	if len(changes) == 0 {
		return
	}
	var closed, opened, unfiled, filed, counted, unnamed, named, outbox columns
	side := func(v *version, sign int32, buckets, names *columns) any {
		if v == nil {
			return nil
		}
		for _, bucket := range v.Buckets() {
			buckets.add(bucket, v.id)
		}
		if v.CopyOf == "" {
			counted.add(v.analysisID, sign)
		}
		names.add(v.analysisID)
		return v.id
	}
	for _, c := range changes {
		outbox.add(side(c.closed, -1, &unfiled, &unnamed), side(c.opened, 1, &filed, &named))
		if c.closed != nil {
			closed.add(c.closed.id)
		}
		if v := c.opened; v != nil {
			opened.add(v.id, v.revisionID, v.analysisID, v.Key, v.Corrected, orNull(v.CopyOf))
		}
	}
	counted.queue(batch, addHourly)
	counted.queue(batch, addDaily)
	unfiled.queue(batch, statement("delete_buckets"))
	filed.queue(batch, statement("insert_buckets"))
	outbox.queue(batch, statement("insert_outbox"))
	named.queue(batch, statement("add_names"))
	batch.Queue(statement("stamp")) // as near to the commit as it can be
	closed.queue(batch, statement("close_versions"))
	opened.queue(batch, statement("open_versions"))
	unnamed.queue(batch, statement("replace_names"))
}
