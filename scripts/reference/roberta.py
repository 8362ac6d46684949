"""Writes what the transformers library computes for RoBERTa, for the TypeScript layers to be held to.

    python scripts/reference/roberta.py                           test/fixtures/tiny-roberta/
    python scripts/reference/roberta.py --real MODEL --out FILE   the outputs of a real checkpoint
"""

import json

import torch
from bart import padded, tiny_tokenizer
from bert import FIXTURE as BERT_FIXTURE
from bert import TEXTS, main, randomised, save
from transformers import AutoTokenizer, RobertaConfig, RobertaForTokenClassification, RobertaModel

FIXTURE = BERT_FIXTURE.with_name("tiny-roberta")


def tiny_model(vocab_size):
    """With a task head, so that its names start with `roberta.`, and just wide enough to be rounded to int8."""
    config = RobertaConfig(
        vocab_size=vocab_size,
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=32,
        max_position_embeddings=66,
        type_vocab_size=1,
        layer_norm_eps=1e-5,
        attn_implementation="eager",
    )
    return randomised(RobertaForTokenClassification(config))


def vectors(encoder, inputs):
    """The last layer's, with zeros for the padding."""
    return encoder(**inputs).last_hidden_state * inputs["attention_mask"][..., None]


def write_fixture():
    tokenizer = tiny_tokenizer()
    model = tiny_model(tokenizer.get_vocab_size())
    model.save_pretrained(FIXTURE)
    tokenizer.save(str(FIXTURE / "tokenizer.json"), pretty=False)

    inputs = padded(tokenizer, TEXTS)
    output = vectors(model.roberta, inputs)
    probe = torch.randn_like(output)
    (output * probe).sum().backward()
    gradients = {
        f"gradient.roberta.{name}": parameter.grad
        for name, parameter in model.roberta.named_parameters()
        if "word_embeddings" not in name
    }
    tensors = {**inputs, "output": output, "probe": probe, **gradients}
    save(tensors, FIXTURE / "expected.safetensors", {"texts": json.dumps(TEXTS)})


def write_real(name, path):
    batch = AutoTokenizer.from_pretrained(name)(TEXTS, padding=True, return_tensors="pt")
    inputs = {key: batch[key] for key in ("input_ids", "attention_mask")}
    model = RobertaModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32, use_safetensors=True)
    with torch.no_grad():
        output = vectors(model.eval(), inputs)
    save({**inputs, "output": output}, path, {"texts": json.dumps(TEXTS)})


if __name__ == "__main__":
    main(__doc__, write_fixture, write_real)
