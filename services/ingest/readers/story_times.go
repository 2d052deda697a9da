package readers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tenor/services/ingest/times"
	"tenor/shared/message"
)

// noTime is how exports spell an empty cell.
var noTime = []string{"null", "none", "nan", "nat", "na", "n/a", "#n/a", "-", `\n`, "0001-01-01t00:00:00z"}

func (in *input) takeTimes(d *draft, found fieldSet, order times.Order) error {
	published, dateOnly, err := in.takeTime(d, found, publishedRole, order)
	d.PublishedAt, d.DateOnly = published, d.DateOnly || dateOnly
	updated, _, updateErr := in.takeTime(d, found, updatedRole, order)
	d.UpdatedAt = updated
	if in.options.TimeOptional && !errors.Is(err, times.ErrOrder) && !errors.Is(updateErr, times.ErrOrder) {
		d.timeIgnored = err != nil
		return nil
	}
	if in.options.TimeOptional {
		return times.ErrOrder
	}
	return cmp.Or(err, updateErr)
}

func (in *input) takeTime(d *draft, found fieldSet, r role, order times.Order) (time.Time, bool, error) {
	stamp, name, err := findStamp(found, r)
	if name == "" {
		return time.Time{}, false, nil
	}
	var t time.Time
	var dateOnly bool
	if err == nil {
		in.order |= stamp.Shows()
		t, dateOnly, err = stamp.Resolve(order, in.options.Timezone)
	}
	if err != nil {
		return time.Time{}, false, fmt.Errorf("%s: %w", name, err)
	}
	if err := message.CheckTime(name, t, time.Now()); err != nil {
		return time.Time{}, false, err
	}
	d.from[r] = name
	return t, dateOnly, nil
}

// noteOrder learns what a record's dates show of the order of day and month.
func (in *input) noteOrder(r record) {
	found := candidates(r.Fields)
	for _, role := range [...]role{publishedRole, updatedRole} {
		stamp, _, _ := findStamp(found, role)
		in.order |= stamp.Shows()
	}
}

// findStamp reads the most trusted date, with any clock time and zone that other
// fields keep for it. name is empty when the record states no time.
func findStamp(found fieldSet, r role) (stamp times.Stamp, name string, err error) {
	var date, clock times.Stamp
	var dateName, clockName, zone string
	for _, f := range found.of(r) {
		value := strings.TrimSpace(f.Value)
		if slices.ContainsFunc(noTime, func(s string) bool { return strings.EqualFold(s, value) }) {
			continue
		}
		if dateName != "" && date.HasClock() {
			break
		}
		s, err := times.Parse(value)
		switch {
		case err != nil && dateName != "" && strings.EqualFold(f.Name, "day"): // of the week or month
			continue
		case err != nil:
			return times.Stamp{}, f.Name, err
		case !s.HasDate() && clockName == "":
			clock, clockName = s, f.Name
		case s.HasDate() && (dateName == "" || s.Refines(date)):
			date, dateName = s, f.Name
		default:
			continue
		}
		zone = cmp.Or(f.Meaning.Zone, zone)
	}
	switch {
	case dateName == "":
		stamp, name = clock, clockName
	case clockName == "" || date.HasClock():
		stamp, name = date, dateName
	default:
		stamp, name = date.At(clock), dateName+" + "+clockName
	}
	if stated := found.of(zoneRole); zone == "" && len(stated) > 0 {
		zone = strings.TrimSpace(stated[0].Value)
	}
	if zone != "" && stamp.NeedsZone() {
		location, err := times.Zone(zone)
		return stamp.In(location), name, err
	}
	return stamp, name, nil
}
