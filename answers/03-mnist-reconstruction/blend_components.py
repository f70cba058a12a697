# %% right: a float
blend_components = 3.0


# %% wrong: one per picture
# hint: not all free
blend_components = 4


# %% wrong: one per pixel
# hint: counts pixels
blend_components = 784


# %% wrong: a plane
# hint: Blends of two
blend_components = 2
