package entities_test

import (
	"slices"
	"testing"
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/entities"
	"tenor/shared/message"
)

func TestCorefer(t *testing.T) {
	for story, want := range map[string]string{
		"{Boeing} said it would cut jobs. Its shares fell. It is unclear why.":           "Boeing BA: it, Its",
		"{Boeing} sued {Intel}. The chipmaker denied it, and the planemaker fell.":       "Boeing BA: the planemaker | Intel INTC: The chipmaker",
		"{Intel} fell. The California-based chip giant is late. The stock market rose.":  "Intel INTC: The California-based chip giant",
		"{Intel} fell, but {Nvidia} raised its forecast.":                                "Intel INTC:  | Nvidia NVDA: its",
		"After talks with {Trian}, {GE} said it would cut costs.":                        "Trian Fund Management:  | General Electric GE: it",
		"{Intel} rose. {Wedbush} raised its price target. The company is cheap.":         "Intel INTC: The company | Wedbush: its",
		"{Intel} sued {Nvidia}. Both companies fell. The former lost; the latter won.":   "Intel INTC: Both companies, The former | Nvidia NVDA: Both companies, the latter",
		"{Intel} and {Nvidia} met the former president and the retailer {Kroger}.":       "Intel INTC:  | Nvidia NVDA:  | Kroger KR: ",
		"{Intel} rose. {Intel} won. It grew.\n\n{Nike} lagged. The company fell.":        "Intel INTC: It | Nike NKE: The company",
		"{Intel}, {Intel}, {Intel}, {Intel}, {Intel}. {Zorvex} calls the stock cheap.":   "Intel INTC: the stock | Zorvex: ",
		"{Intel} cut jobs. Shares fell 4%.":                                              "Intel INTC: Shares",
		"BOSTON /PRNewswire/ -- {Zorvex} won. We thank {Intel} for our chips.":           "PR Newswire:  | Zorvex: We, our | Intel INTC: ",
		"{Intel} fell. We doubt that.":                                                   "Intel INTC: ",
		"{Intel} sued {Nvidia}.\n\n\"We will win,\" said Ann Lee, CEO of {Nvidia}.":      "Intel INTC:  | Nvidia NVDA: We",
		"{Intel} fell.\n\n\"We are wary,\" an analyst said.":                             "Intel INTC: ",
		"{Intel} CEO Ann Zorn sued {Nvidia}. Zorn resigned.":                             "Intel INTC: Zorn, Zorn | Nvidia NVDA: ",
		"Ann Zorn, {Intel}'s chief executive, met {Nvidia}. Zorn resigned.":              "Intel INTC: Zorn | Nvidia NVDA: ",
		"Former {Intel} CEO Ann Zorn was fined.":                                         "Intel INTC: ",
		"{p:Mary Zorn} met {p:John Quill}. She praised his work.":                        "person Mary Zorn: She | person John Quill: his",
		"{d:Zorvimab} eased {i:lupus}. The drug failed later, and the disease returned.": "drug Zorvimab: The drug | disease lupus: the disease",
	} {
		doc, names := tagged(story)
		found := entities.Resolve(companies.Bundled(), doc, time.Time{}, companies.Bundled().Scan(doc), names)
		entities.Corefer(companies.Bundled(), doc, found)
		for i := range found {
			found[i].Mentions = slices.DeleteFunc(found[i].Mentions, func(m entities.Mention) bool { return m.Kind == message.Name })
		}
		if got := describe(doc, found); got != want {
			t.Errorf("%s\n got %s\nwant %s", story, got, want)
		}
	}
}
