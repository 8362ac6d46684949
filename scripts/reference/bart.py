"""Writes what the transformers library computes for BART, for the TypeScript layers to be held to.

    python scripts/reference/bart.py                           test/fixtures/tiny-bart/
    python scripts/reference/bart.py --real MODEL --out FILE   the logits of a real checkpoint
"""

import json

import torch
from bert import FIXTURE as BERT_FIXTURE
from bert import TEXTS, WORDS, main, save
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import AutoTokenizer, BartConfig, BartForConditionalGeneration, GenerationConfig

FIXTURE = BERT_FIXTURE.with_name("tiny-bart")

SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
ANSWERS = ["The drug works.", "It has a cost."]
PROMPTS = TEXTS + ["Students learn more.", "Survival was similar.", "We think so.", "No dose was safe in this trial."]
LONGEST = 12


def tiny_tokenizer():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=512, special_tokens=SPECIAL, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator([" " + word for word in WORDS], trainer)
    return tokenizer


def tiny_model(vocab_size):
    # The two sides differ in their heads and inner widths, so that a setting taken from the wrong side shows.
    config = BartConfig(
        vocab_size=vocab_size,
        d_model=32,
        encoder_layers=2,
        encoder_attention_heads=4,
        encoder_ffn_dim=48,
        decoder_layers=2,
        decoder_attention_heads=2,
        decoder_ffn_dim=32,
        max_position_embeddings=512,
        scale_embedding=True,
        forced_eos_token_id=None,
        attn_implementation="eager",
    )
    model = BartForConditionalGeneration(config)
    # The library's own start (zero biases, unit gains, weights of 0.02) would hide a dropped bias or a wrong scale.
    torch.manual_seed(0)
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            if "norm" in name and name.endswith("weight"):
                parameter.normal_(1, 0.2)
            elif "shared" in name:
                parameter.normal_(0, 0.3)
            elif "positions" in name:
                parameter.normal_(0, 3)  # or the model would say one token again and again
            else:
                parameter.normal_(0, 0.05 if name.endswith("bias") else 0.2)
        model.final_logits_bias.normal_(0, 0.2)
        # Likely enough that hypotheses end at many lengths.
        model.final_logits_bias[0, config.eos_token_id] = 6.5
    return model.eval()


def padded(tokenizer, texts):
    tokenizer.enable_padding(pad_id=SPECIAL.index("<pad>"))
    rows = tokenizer.encode_batch(texts)
    return {
        "input_ids": torch.tensor([row.ids for row in rows]),
        "attention_mask": torch.tensor([row.attention_mask for row in rows]),
    }


def beam_search(model, tokenizer, early_stopping):
    """Each prompt's tokens, without the start token and the padding, and their mean log probability."""
    settings = GenerationConfig(
        num_beams=4,
        length_penalty=1.0,
        early_stopping=early_stopping,
        max_new_tokens=LONGEST,
        return_dict_in_generate=True,
        output_scores=True,
    )
    found = model.generate(**padded(tokenizer, PROMPTS), generation_config=settings)
    lengths = (found.beam_indices >= 0).sum(dim=1)
    rows = zip(found.sequences.tolist(), lengths.tolist(), found.sequences_scores.tolist())
    return [{"tokens": tokens[1 : 1 + length], "score": score} for tokens, length, score in rows]


def write_fixture():
    tokenizer = tiny_tokenizer()
    model = tiny_model(tokenizer.get_vocab_size())
    model.save_pretrained(FIXTURE)
    (FIXTURE / "generation_config.json").unlink()
    tokenizer.save(str(FIXTURE / "tokenizer.json"), pretty=False)

    answers = padded(tokenizer, ANSWERS)["input_ids"][:, :5]
    inputs = {**padded(tokenizer, TEXTS), "decoder_input_ids": model.prepare_decoder_input_ids_from_labels(answers)}
    output = model(**inputs).logits
    probe = torch.randn_like(output)
    (output * probe).sum().backward()
    gradients = {
        # Only the first rows of a position table are in use. The others' gradients are zero, and are left out.
        f"gradient.{name}": parameter.grad[:64] if "positions" in name else parameter.grad
        for name, parameter in model.named_parameters()
        if "shared" not in name
    }
    prompts = [tokenizer.encode(prompt).ids for prompt in PROMPTS]
    searches = {
        "prompts": prompts,
        "longest": LONGEST,
        "early": beam_search(model, tokenizer, True),
        "late": beam_search(model, tokenizer, False),
    }
    metadata = {"texts": json.dumps(TEXTS), "searches": json.dumps(searches)}
    save({**inputs, "output": output, "probe": probe, **gradients}, FIXTURE / "expected.safetensors", metadata)


def write_real(name, path):
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = BartForConditionalGeneration.from_pretrained(name, dtype=torch.float32, use_safetensors=True)
    batch = tokenizer(TEXTS, padding=True, return_tensors="pt")
    inputs = {key: batch[key] for key in ("input_ids", "attention_mask")}
    inputs["decoder_input_ids"] = model.prepare_decoder_input_ids_from_labels(batch["input_ids"][:, :8])
    with torch.no_grad():
        output = model.eval()(**inputs).logits
    save({**inputs, "output": output}, path, {"texts": json.dumps(TEXTS)})


if __name__ == "__main__":
    main(__doc__, write_fixture, write_real)
