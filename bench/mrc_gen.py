"""MRC-GEN's inference and training step in PyTorch: the peer of bench/speed.ts and bench/training-speed.ts.

    python bench/mrc_gen.py BACKBONE_FOLDER MARKS THREADS

It answers each line of JSON with the seconds that the work took, or with null for a precision that this PyTorch lacks.

    {"generate": [[query, ...], ...], "precision": "bf16"}    beam search over each batch of queries
    {"train": [query, ...]}                                   one step

A query has the token ids of its `input` and `output`. The weights are the backbone's own, as their values do not change
the time. So that the work is a trained model's, each search runs for just as many steps as its longest output has.
"""

import json
import sys
import time
import warnings
from functools import cache

import torch
import transformers
from torch.nn.utils.rnn import pad_sequence
from transformers import BartForConditionalGeneration, BartModel, GenerationConfig

FOLDER, MARKS, THREADS = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
BEAMS = 4


def padded(queries, part):
    """The ids, and a mask that is true where they are not padding."""
    rows = [torch.tensor(query[part]) for query in queries]
    mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
    return pad_sequence(rows, batch_first=True), mask.bool()


@cache
def generator(precision):
    model = BartForConditionalGeneration.from_pretrained(FOLDER, dtype=torch.float32).eval()
    model.resize_token_embeddings(model.config.vocab_size + MARKS, mean_resizing=False)
    # The checkpoint's own settings are for summaries, and would add a check for repeated words.
    start, pad = model.config.decoder_start_token_id, model.config.pad_token_id
    model.generation_config = GenerationConfig(num_beams=BEAMS, decoder_start_token_id=start, pad_token_id=pad)
    if precision == "int8":
        try:
            return torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, dtype=torch.qint8)
        except (AttributeError, RuntimeError):
            return None
    return model.to(torch.bfloat16) if precision == "bf16" else model


def generate(batches, precision):
    model = generator(precision)
    if model is None:
        return None
    start = time.perf_counter()
    with torch.inference_mode():
        for queries in batches:
            ids, mask = padded(queries, "input")
            steps = max(len(query["output"]) for query in queries)
            written = model.generate(input_ids=ids, attention_mask=mask.long(), max_new_tokens=steps)
            assert written.shape == (len(queries), 1 + steps)
    return time.perf_counter() - start


@cache
def learner():
    """As ours: word embeddings are frozen, and only the marks have logits."""
    model = BartModel.from_pretrained(FOLDER, dtype=torch.float32).train()
    words = model.get_input_embeddings().weight.requires_grad_(False)
    marks = torch.nn.Parameter(words[-MARKS:].clone())
    parameters = [marks, *(one for one in model.parameters() if one.requires_grad)]
    return model, words, marks, parameters, torch.optim.AdamW(parameters, lr=1e-5, weight_decay=0, fused=True)


def train(queries):
    model, words, marks, parameters, optimiser = learner()

    def vectors(ids):
        is_mark = (ids >= len(words)).unsqueeze(-1)
        return torch.where(is_mark, marks[(ids - len(words)).clamp(min=0)], words[ids.clamp(max=len(words) - 1)])

    start = time.perf_counter()
    ids, mask = padded(queries, "input")
    targets, is_target = padded(queries, "output")
    before = torch.cat([torch.full((len(queries), 1), model.config.decoder_start_token_id), targets[:, :-1]], 1)
    states = model(
        inputs_embeds=vectors(ids), attention_mask=mask.long(), decoder_inputs_embeds=vectors(before), use_cache=False
    ).last_hidden_state
    torch.nn.functional.cross_entropy(states[is_target] @ marks.T, targets[is_target] - len(words)).backward()
    torch.nn.utils.clip_grad_norm_(parameters, 1)
    optimiser.step()
    optimiser.zero_grad()
    return time.perf_counter() - start


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(THREADS)
    for line in sys.stdin:
        asked = json.loads(line)
        answer = train(asked["train"]) if "train" in asked else generate(asked["generate"], asked["precision"])
        print(json.dumps(answer), flush=True)
