"""Writes what the transformers library computes for BERT, for the TypeScript layers to be held to.

    python scripts/reference/bert.py                           test/fixtures/tiny-bert/
    python scripts/reference/bert.py --real MODEL --out FILE   the outputs of a real checkpoint
"""

import argparse
import json
import string
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
from transformers import AutoTokenizer, BertConfig, BertModel

FIXTURE = Path(__file__).resolve().parents[2] / "test" / "fixtures" / "tiny-bert"

# Of unequal length, so that the second is padded.
TEXTS = [
    "Pain was lower with the drug than with placebo (p < 0.05), so we conclude that it works.",
    "However, nausea was more common.",
]

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
WORDS = """
the of and in to with for was were is are be been has had have not no that this these than as at by on or from it
we they their there but however although because therefore thus so since also both between after before more less
most all some can may should will would did does which who when if while only very first second example believe
think people students school children learn work help good better worse best important many new time life quality
patients trial study group groups arm treatment therapy drug placebo dose control randomized assigned received
compared survival response rate risk pain nausea toxicity adverse events effect effects effective safe improved
reduced increased higher lower longer similar common significant significantly difference median mean months weeks
years score outcome pressure cancer disease care background methods results conclusion conclusions conclude suggest
show showed found support attack claim premise
""".split()
ENDINGS = "ed ing ly er est es ion ment ness al ity ive able".split()


def tiny_tokenizer():
    characters = list(string.ascii_letters + string.digits + string.punctuation)
    entries = SPECIAL + characters + WORDS + ["##" + piece for piece in characters + ENDINGS]
    vocab = {entry: index for index, entry in enumerate(entries)}
    assert len(vocab) == len(entries), "an entry is listed twice"
    tokenizer = Tokenizer(models.WordPiece(vocab, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]",
        pair="[CLS] $A [SEP] $B:1 [SEP]:1",
        special_tokens=[(token, vocab[token]) for token in ("[CLS]", "[SEP]")],
    )
    tokenizer.decoder = decoders.WordPiece()
    tokenizer.add_special_tokens(SPECIAL)
    return tokenizer


def tiny_model(vocab_size):
    config = BertConfig(
        vocab_size=vocab_size,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=64,
        max_position_embeddings=256,
        attn_implementation="eager",
    )
    return randomised(BertModel(config, add_pooling_layer=False))


def randomised(model):
    # The library's own start (zero biases, unit gains, weights of 0.02) would hide a dropped bias or a wrong scale.
    torch.manual_seed(0)
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            if name.endswith("LayerNorm.weight"):
                parameter.normal_(1, 0.2)
            elif "word_embeddings" in name:
                parameter.normal_(0, 0.5)
            else:
                parameter.normal_(0, 0.15)
    return model.eval()


def save(tensors, path, metadata=None):
    save_file({name: tensor.detach().float().contiguous() for name, tensor in tensors.items()}, path, metadata)


def write_fixture():
    tokenizer = tiny_tokenizer()
    model = tiny_model(tokenizer.get_vocab_size())
    model.save_pretrained(FIXTURE)
    tokenizer.save(str(FIXTURE / "tokenizer.json"))

    tokenizer.enable_padding()
    rows = tokenizer.encode_batch(TEXTS)
    inputs = {
        "input_ids": torch.tensor([row.ids for row in rows]),
        "attention_mask": torch.tensor([row.attention_mask for row in rows]),
    }
    output = model(**inputs).last_hidden_state
    probe = torch.randn_like(output) * inputs["attention_mask"][..., None]
    (output * probe).sum().backward()
    gradients = {
        f"gradient.{name}": parameter.grad
        for name, parameter in model.named_parameters()
        if "word_embeddings" not in name
    }
    tensors = {**inputs, "output": output, "probe": probe, **gradients}
    save(tensors, FIXTURE / "expected.safetensors", {"texts": json.dumps(TEXTS)})


def write_real(name, path):
    batch = AutoTokenizer.from_pretrained(name)(TEXTS, padding=True, return_tensors="pt")
    inputs = {key: batch[key] for key in ("input_ids", "attention_mask")}
    model = BertModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32, use_safetensors=True)
    with torch.no_grad():
        output = model.eval()(**inputs).last_hidden_state
    save({**inputs, "output": output}, path, {"texts": json.dumps(TEXTS)})


def main(usage, write_fixture, write_real):
    parser = argparse.ArgumentParser(description=usage, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--real", metavar="MODEL", help="a hub id or a folder")
    parser.add_argument("--out", metavar="FILE", help="the safetensors file to write for --real")
    arguments = parser.parse_args()
    if bool(arguments.real) != bool(arguments.out):
        parser.error("--real and --out go together")
    torch.set_num_threads(1)
    if arguments.real:
        write_real(arguments.real, arguments.out)
    else:
        write_fixture()


if __name__ == "__main__":
    main(__doc__, write_fixture, write_real)
