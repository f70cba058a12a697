"""Count the words of the State of the Union addresses, for lowrank.data.addresses."""

import argparse
import json
import lzma
import re
from collections import Counter
from pathlib import Path

import numpy as np

TARGET = Path(__file__).resolve().parents[1] / "src" / "lowrank" / "data" / "addresses.npz"
LEAST_ADDRESSES = 5  # a rarer word is dropped
PAIRED_WORDS = 2000
WINDOW = 4


def words_of(text: str) -> list[str]:
    """In lower case, without the transcribers' [notes], endings such as 's, or single letters."""
    spoken = re.sub(r"\[[^\]]*\]|\b\w+n['’]t\b|['’](s|ve|re|ll|d|m)\b", " ", text.lower())
    return re.findall(r"[^\W\d_]{2,}", spoken)


def cut(addresses: list[dict]) -> dict[str, np.ndarray]:
    """How often each word is in each address, and near each other word. Commonest words first."""
    texts = [words_of(address["text"]) for address in addresses]
    holders = Counter(word for text in texts for word in set(text))
    uses = Counter(word for text in texts for word in text)
    words = [word for word in uses if holders[word] >= LEAST_ADDRESSES]
    words.sort(key=lambda word: (-uses[word], word))
    column = {word: j for j, word in enumerate(words)}
    counts = np.zeros((len(texts), len(words)), np.uint16)
    pairs = np.zeros((PAIRED_WORDS, PAIRED_WORDS), np.uint32)
    for row, text in zip(counts, texts, strict=True):
        columns = np.array([column.get(word, len(words)) for word in text])
        row[:] = np.bincount(columns, minlength=len(words))[: len(words)]
        for gap in range(1, WINDOW + 1):
            near = np.sort([columns[:-gap], columns[gap:]], axis=0)
            np.add.at(pairs, tuple(near[:, near[1] < PAIRED_WORDS]), 1)
    return {
        "counts": counts,
        "pairs": pairs,  # the upper triangle: each pair once
        "words": np.array(words),
        "years": np.array([address["year"] for address in addresses]),
        "presidents": np.array([address["president"] for address in addresses]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("addresses", type=Path, help="a .jsonl.xz of year, president and text")
    try:
        with lzma.open(parser.parse_args().addresses) as lines:
            arrays = cut([json.loads(line) for line in lines])
    except (OSError, EOFError, lzma.LZMAError, KeyError, ValueError) as error:
        parser.error(f"{error}. Each line must be JSON with a year, a president and a text.")
    np.savez_compressed(TARGET, **arrays)
    print(f"Wrote {TARGET}")


if __name__ == "__main__":
    main()
