"""Fingerprints of text, bytes and whole folders."""

import hashlib
from collections.abc import Iterable, Mapping

Files = Mapping[str, bytes]


def digest(parts: Iterable[str | bytes]) -> str:
    combined = hashlib.sha256()
    for part in parts:
        content = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        combined.update(b"%d:" % len(content))
        combined.update(content)
    return combined.hexdigest()


def digest_tree(files: Files) -> str:
    return digest(part for name in sorted(files) for part in (name, files[name]))
