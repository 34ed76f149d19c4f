external words_per_block : fields:int -> float = "ml_words_per_block"
