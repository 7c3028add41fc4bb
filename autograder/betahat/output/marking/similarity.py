"""Putting similar answers next to each other. This decides their order, and never a mark."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer


def similar_together(texts: Sequence[str]) -> list[int]:
    """Their positions, in an order in which each is followed by the most similar one left."""
    if len(texts) < 3:
        return list(range(len(texts)))
    # The added word keeps the vocabulary from being empty.
    words = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True, dtype=np.float32)
    vectors = words.fit_transform(f"answer {text}" for text in texts)
    by_word = vectors.T.tocsr()
    order, is_placed = [0], np.zeros(len(texts), bool)
    for _ in texts[1:]:
        is_placed[order[-1]] = True
        likeness = (vectors[order[-1]] @ by_word).toarray().ravel()
        order.append(int(np.where(is_placed, -1, likeness).argmax()))
    return order
