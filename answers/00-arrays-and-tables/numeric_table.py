import numpy as np
import pandas as pd


# %% right: drops first, by a subset
def numeric_table(frame, columns):
    return frame.dropna(subset=columns).loc[:, columns].astype("float64")


# %% right: through an array
def numeric_table(frame, columns):
    values = frame[columns].to_numpy(dtype=float)
    whole = ~np.isnan(values).any(axis=1)
    return pd.DataFrame(values[whole], index=frame.index[whole], columns=columns)


# %% right: a mask for each column, and a product
def numeric_table(frame, columns):
    for name in columns:
        frame = frame[frame[name].notna()]
    return frame[columns] * 1.0


# %% wrong: the table as it came
# hint: only the listed columns
def numeric_table(frame, columns):
    return frame


# %% wrong: drops before it picks
# hint: pick the columns first
def numeric_table(frame, columns):
    return frame.dropna()[columns].astype(float)


# %% wrong: drops only rows with nothing
# hint: One gap in the listed
def numeric_table(frame, columns):
    return frame[columns].dropna(how="all").astype(float)


# %% wrong: throws away what dropna returns
# hint: still there
def numeric_table(frame, columns):
    picked = frame[columns].astype(float)
    picked.dropna()
    return picked


# %% wrong: drops columns
# hint: not the columns
def numeric_table(frame, columns):
    return frame[columns].dropna(axis=1).astype(float)


# %% wrong: fills the gaps
# hint: do not fill
def numeric_table(frame, columns):
    return frame[columns].fillna(0).astype(float)


# %% wrong: numbers the rows afresh
# hint: keep their index labels
def numeric_table(frame, columns):
    return frame[columns].dropna().astype(float).reset_index(drop=True)


# %% wrong: keeps the table's order of columns
# hint: order of the list
def numeric_table(frame, columns):
    return frame.loc[:, frame.columns.isin(columns)].dropna().astype(float)


# %% wrong: does not convert
# hint: must become floats
def numeric_table(frame, columns):
    return frame[columns].dropna()


# %% wrong: prints it
# hint: `return` missing
def numeric_table(frame, columns):
    print(frame[columns].dropna().astype(float))


# %% wrong: an array
# hint: Keep it a DataFrame
def numeric_table(frame, columns):
    return frame[columns].dropna().to_numpy(dtype=float)


# %% wrong: drops in place
# hint: inplace=True
def numeric_table(frame, columns):
    frame.dropna(subset=columns, inplace=True)
    return frame[columns].astype(float)


# %% wrong: drops by label
# hint: index labels repeat
def numeric_table(frame, columns):
    picked = frame[columns].astype(float)
    return picked.drop(index=picked.index[picked.isna().any(axis=1)])
