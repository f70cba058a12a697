import matplotlib.pyplot as plt


# %% right: pyplot's functions, with longer labels
def scatter_by_group(frame, x, y, group):
    plt.figure()
    for name in frame[group].unique():
        own = frame[group] == name
        plt.plot(frame.loc[own, x], frame.loc[own, y], "o", label=f"{group}: {name} ({own.sum()})")
    plt.xlabel(f"{x.title()} (as measured)")
    plt.ylabel(f"{y.title()} (as measured)")
    plt.legend()
    ax = plt.gca()
    plt.show()
    return ax


# %% right: one call, with a colour map
def scatter_by_group(frame, x, y, group):
    codes, names = frame[group].factorize()
    fig, ax = plt.subplots()
    dots = ax.scatter(frame[x], frame[y], c=codes, cmap="viridis")
    ax.legend(dots.legend_elements()[0], [str(name) for name in names])
    ax.set(xlabel=x, ylabel=y)
    return ax


# %% right: pandas draws, in black
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for i, (name, rows) in enumerate(frame.groupby(group)):
        rows.plot.scatter(x, y, ax=ax, color="k", marker="o^sDvP"[i], label=str(name))
    return ax


# %% wrong: returns nothing
# hint: `return ax` missing
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()


# %% wrong: returns the figure
# hint: the second of the two
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return fig


# %% wrong: swaps the columns
# hint: `x` goes across
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[y], rows[x], label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax


# %% wrong: draws the whole table each time
# hint: only that group's rows
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name in frame[group].unique():
        ax.scatter(frame[x], frame[y], label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax


# %% wrong: a figure for each group
# hint: before the loop
def scatter_by_group(frame, x, y, group):
    for name, rows in frame.groupby(group):
        fig, ax = plt.subplots()
        ax.scatter(rows[x], rows[y], label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax


# %% wrong: draws in the current figure
# hint: its own figure
def scatter_by_group(frame, x, y, group):
    ax = plt.gca()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax


# %% wrong: lines
# hint: Those are lines
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.plot(rows[x], rows[y], label=name)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax


# %% wrong: no legend
# hint: call `ax.legend()`
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=name)
    ax.set(xlabel=x, ylabel=y)
    return ax


# %% wrong: labels every group with the column's name
# hint: its own value
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for _, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=group)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax


# %% wrong: one colour
# hint: looks like another group
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=name, color="blue")
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax


# %% wrong: names in another order than the drawing
# hint: its own group's points
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for _, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y])
    ax.set(xlabel=x, ylabel=y)
    ax.legend(frame[group].unique())
    return ax


# %% wrong: quotes the names
# hint: without quotes
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=name)
    ax.set(xlabel="x", ylabel="y")
    ax.legend()
    return ax


# %% wrong: no axis labels
# hint: must get the two columns' names
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for name, rows in frame.groupby(group):
        ax.scatter(rows[x], rows[y], label=name)
    ax.legend()
    return ax


# %% wrong: colours for three groups only
# hint: Whole groups are left out
def scatter_by_group(frame, x, y, group):
    fig, ax = plt.subplots()
    for (name, rows), colour in zip(frame.groupby(group), "rgb", strict=False):
        ax.scatter(rows[x], rows[y], label=name, color=colour)
    ax.set(xlabel=x, ylabel=y)
    ax.legend()
    return ax
