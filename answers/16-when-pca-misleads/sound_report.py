# %% right: a capital letter
sound_report = "C"


# %% right: in brackets
sound_report = "(c)"


# %% wrong: the genes
# hint: chose its genes
sound_report = "a"


# %% wrong: the leaves
# hint: other scans
sound_report = "b"


# %% wrong: the drug
# hint: mostly on Monday
sound_report = "d"


# %% wrong: the birds
# hint: few islanders
sound_report = "e"


# %% wrong: the wells
# hint: Independent walks
sound_report = "f"
