package tagger

import (
	"slices"
	"testing"

	"tenor/services/ner-scope/lexicon"
	"tenor/shared/learn"
	"tenor/shared/text"
)

func TestEachFormOfWordList(t *testing.T) {
	v := NewVocabulary()
	n := v.List("list.txt", "; a comment\nÁnimo\na phrase\nup: sube crece\r\nmalo\tnegative\t1\npeor\tnegative\n010011\tgato\t7\n010100\tperro\t3\n")
	v.Count(text.Split("", "El gato vio a Juan y el gato huyó de Juan."))
	words, err := lexicon.Read(v.Bytes())
	if err != nil || n != 7 {
		t.Fatalf("%d words, %v", n, err)
	}
	find := func(word string) lexicon.Entry { return words.Find(learn.Name(word)) }
	if len(find("ánimo").Tags) != 1 || len(find("phrase").Tags) != 0 || find("crece").Cue != lexicon.Up {
		t.Errorf("ánimo %v, phrase %v, crece %v", find("ánimo"), find("phrase"), find("crece"))
	}
	if tags := find("malo").Tags; len(tags) != 1 || !slices.Equal(tags, find("peor").Tags) {
		t.Errorf("malo %v, peor %v", tags, find("peor"))
	}
	if both := slices.Compact(slices.Sorted(slices.Values(slices.Concat(find("gato").Tags, find("perro").Tags)))); len(both) != 3 {
		t.Errorf("two clusters that part at their fourth bit have tags %v", both)
	}
	if find("gato").Casing != lexicon.Lower || find("juan").Casing != lexicon.Upper || find("vio").Casing != lexicon.Unseen {
		t.Errorf("gato %v, juan %v, vio %v", find("gato"), find("juan"), find("vio"))
	}
}
