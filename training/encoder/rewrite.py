"""New sentences from old: the teacher as it was pretrained fills in words that were blanked out.

The idea is from Jiao et al., "TinyBERT" (2020). Only words that are one piece to both networks change, so lines keep their layout.
"""

import torch
from torch import Tensor
from transformers import AutoModelForMaskedLM, AutoTokenizer

from lines import FIRST, FORM, ID, MARK
from network import DEVICE, TEACHER, embed_roberta, encode, student_reader

MOST_BLANKS = 0.4  # as a share of the words that can change
TEMPERATURE = 1.15
KEEP_PENALTY = 2.0  # taken from the score of the word that was there


class Rewriter:
    def __init__(self) -> None:
        tokenizer = AutoTokenizer.from_pretrained(TEACHER)
        self.blank = tokenizer.mask_token_id
        self.model = AutoModelForMaskedLM.from_pretrained(TEACHER, dtype=torch.bfloat16).to(DEVICE).eval()
        # For each of the teacher's pieces that is a whole word: the student's piece and form.
        same = torch.full((self.model.config.vocab_size, 2), -1, dtype=torch.int32)
        for spelling, number in tokenizer.get_vocab().items():
            space, word = spelling[0], spelling[1:]
            if space == "Ġ" and word.isascii() and word.isalpha():
                ids, form = student_reader().read(word, False)
                if len(ids) == 1:
                    same[number] = torch.tensor([ids[0], form])
        self.ids, self.forms = same.to(DEVICE).unbind(1)

    @torch.no_grad()
    def __call__(self, teacher: Tensor, student: Tensor) -> None:
        """Changes both networks' inputs for some lines, in place."""
        firsts, student_firsts = teacher[..., FIRST].long(), student[..., FIRST].long()
        old = teacher[..., ID].gather(1, firsts)
        single = (firsts.roll(-1, 1) - firsts == 1) & (student_firsts.roll(-1, 1) - student_firsts == 1)
        plain = single & (self.ids[old] >= 0) & (teacher[..., MARK].gather(1, firsts) == 0)
        share = MOST_BLANKS * (0.25 + 0.75 * torch.rand(len(old), 1, device=DEVICE))
        line, word = torch.where(plain & (torch.rand(old.shape, device=DEVICE) < share))
        old, at, student_at = old[line, word].long(), firsts[line, word], student_firsts[line, word]

        teacher[line, at, ID] = self.blank
        body = self.model.roberta
        scores = self.model.lm_head(encode(body.encoder, embed_roberta(body.embeddings, teacher), teacher)[line, at].bfloat16())
        scores[torch.arange(len(old), device=DEVICE), old] -= KEEP_PENALTY
        best = scores.masked_fill(self.forms != self.forms[old, None], -torch.inf).topk(60)
        new = best.indices.gather(1, (best.values.float() / TEMPERATURE).softmax(1).multinomial(1))[:, 0]
        teacher[line, at, ID] = new.int()
        student[line, student_at, ID], student[line, student_at, FORM] = self.ids[new], self.forms[new]
