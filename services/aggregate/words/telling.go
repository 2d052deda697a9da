package words

import "slices"

// Telling returns the first n distinct words that are not commonplace.
func Telling(n int, texts ...string) Set {
	found := make([]uint32, 0, n)
	for word := range In(texts...) {
		if commonplace[word.Hash] || slices.Contains(found, word.Hash) {
			continue
		}
		if found = append(found, word.Hash); len(found) == n {
			break
		}
	}
	return NewSet(found)
}

// commonplace holds words that any two news stories may share. In other
// languages only the proportion of shared words tells stories apart.
var commonplace = func() map[uint32]bool {
	set := map[uint32]bool{}
	for word := range In(`a about after again against all also amid an and are as at be been before but by
		can could did do does down during for from had has have he her here his how i if in into is it its just
		may more most new no not now of off on one or our out over s she should so some t than that the their them
		there these they this those to u under up us vs was we were what when where which while who why will with
		would you your
		monday tuesday wednesday thursday friday saturday sunday today day week month quarter year years
		said says say report reports reported announces announced news story update reuters bloomberg
		company companies co corp corporation inc ltd plc group share shares stock stocks market markets
		percent million billion`) {
		set[word.Hash] = true
	}
	return set
}()
