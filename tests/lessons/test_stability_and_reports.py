"""The numbers that lessons 15 and 16 quote, from their own solutions and demonstrations."""

import re

import nbformat
import numpy as np
import pytest
from support import REPOSITORY
from worked_lessons import worked

from lowrank.data import studies


@pytest.fixture(scope="module")
def trust():
    return worked("15-trusting-components")


@pytest.fixture(scope="module")
def reports():
    return worked("16-when-pca-misleads")


def median(angles):
    return f"{np.degrees(np.median(angles)):.0f}°"


def test_two_samples_agree_on_a_variance_and_not_on_its_direction(trust):
    shifts = [abs(a[4] / b[4] - 1) for (a, _), (b, _) in trust.digit_pairs]
    cosines = [abs(V[:, 4] @ W[:, 4]) for (_, V), (_, W) in trust.digit_pairs]
    angles = np.degrees(np.arccos(cosines))
    assert f"at most {max(shifts):.0%}" in trust.prose
    assert f"from {angles.min():.0f}° to {angles.max():.0f}° apart" in trust.prose


def test_no_sample_breaks_weyls_bound(trust):
    for variances, norms in trust.weyl_trials.values():
        assert (np.abs(variances - trust.true_variances).max(axis=1) <= norms).all()
    small, large = (np.median(trust.weyl_trials[n][1]) for n in (100, 400))
    assert f"{small:.2f} at 100 rows, and {large:.2f} at 400" in trust.prose


def test_directions_need_a_gap_and_their_plane_does_not(trust):
    for gap in (4, 0.5):
        axes = trust.resample_plane(gap, 200)[1][1]
        assert f"{median(np.arcsin(np.abs(axes[:, 1])))} off at a gap of {gap}" in trust.prose
    tied, apart = trust.span_angles.values()
    assert (
        f"is {median(tied['second'])}. The plane's is {median(tied['their plane'])}" in trust.prose
    )
    assert f"falls to {median(apart['second'])}" in trust.prose


def test_the_bootstrap_is_close_except_at_the_tie(trust):
    wine = [median(angles) for angles in trust.wine_angles.values()]
    assert f"is {wine[3]}, against {wine[2]} for $k = 3$ and {wine[4]} for $k = 5$" in trust.prose
    estimates, fresh = np.degrees(trust.estimates), np.degrees(trust.fresh)
    tie = estimates[:, 1]
    assert f"from {tie.min():.0f}° to {tie.max():.0f}° for a true {fresh[1]:.0f}°" in trust.prose
    assert (np.abs(np.log2(estimates / fresh))[:, [0, 2, 3]] < 1).all()


def test_both_ways_of_choosing_k_find_what_the_prose_says(trust):
    noise, wine = (trust.screes[name][0] for name in ("Pure noise", "Wine"))
    assert f"{noise[0]:.2f}, while the last is {noise[-1]:.2f}" in trust.prose
    assert np.sum(noise > 1) == 6
    assert "{:.2f}, {:.2f}, {:.2f}, {:.2f} and {:.2f}".format(*wine) in trust.prose
    assert [np.median(found) for found in trust.counts.values()] == [0, 3, 1, 3]
    for (rebuilt, left_out), best in zip(trust.curves.values(), (0, 3, 3), strict=True):
        assert (np.diff(rebuilt) < 0).all()
        assert (left_out.argmin(axis=1) == best).all()


def test_copied_rows_narrow_the_bootstrap_and_raise_the_count(trust):
    rng = np.random.default_rng(0)
    for _ in range(3):
        once = trust.planted([0, 0, 0], 60, rng)
        angles, counts = [], []
        for X in (once, np.tile(once, (5, 1))):
            resamples = rng.integers(len(X), size=(40, len(X)))
            angles.append(np.median(trust.bootstrap_angles(X, 1, resamples)))
            counts.append(trust.parallel_analysis(X, 40, rng))
        assert angles[1] < angles[0] and counts[1] > counts[0]


def test_the_reports_quote_their_own_results(reports):
    assert reports.fold_scores.mean() == 1
    assert reports.scan_accuracy(reports.scan_table, reports.blighted, reports.scan_folds) == 1
    effect = reports.drug_effect(reports.protein_table, reports.treated)
    assert f"by {effect:.2f} on average" in reports.prose
    side = reports.PCA(1).fit_transform(reports.protein_table)[:, 0] > 0
    assert np.sum(side == reports.treated) in (10, 50)
    first, second = reports.well_pca.explained_variance_ratio_
    assert f"holds {first:.0%}, and the second {second:.0%}" in reports.prose


def test_one_report_survives_its_audit(reports):
    assert max(*reports.audit_a, reports.audit_b) < 0.6
    pca, tsne = (np.array(shares) for shares in reports.audit_c.values())
    assert (pca[1:3] < 0.5).all() and (tsne[1:3] > 0.8).all() and pca[-1] >= tsne[-1]
    assert abs(reports.audit_d) < 0.05
    assert min(reports.audit_e, key=reports.audit_e.get) == "north to south"
    assert reports.audit_f < max(reports.walk_trials["nothing shared"]["steps"])


def test_leaks_score_on_noise_and_honest_folds_only_on_an_effect(reports):
    genes = reports.selection_accuracies(50)
    for trials in (genes, reports.crop_trials):
        (leaky, honest), (_, real) = (setting.values() for setting in trials.values())
        assert min(leaky) > 0.95 and abs(np.mean(honest) - 0.5) < 0.06 and min(real) > 0.9
    leaves = reports.crop_trials["no effect"]["whole leaves"]
    assert f"{np.mean(leaves):.0%} on average" in reports.prose
    assert f"anything from {min(leaves):.0%} to {max(leaves):.0%}" in reports.prose


def test_tsne_loses_widths_and_distances(reports):
    assert np.allclose(reports.cloud_trials["PCA"], [5, 5, 0.35], rtol=0.3)
    assert np.allclose(reports.cloud_trials["t-SNE"], [1, 1.2, 0.6], rtol=0.5)


def test_removing_a_batch_takes_part_of_the_effect(reports):
    designs = reports.design_trials["The drug adds 1"].values()
    left = [np.mean(design["days removed"]) for design in designs]
    assert left == pytest.approx([1, 0.56, 0], abs=0.02)


def test_the_first_axis_follows_who_was_sampled(reports):
    for islanders, turned in ((30, False), (40, True)):
        plain, balanced = (np.abs(V[:, 1]) for V in reports.island_surveys(islanders)[2].values())
        assert ((plain > 0.5) == turned).all() and (balanced > 0.9).all()
    one, ten = reports.midway_turns.values()
    assert f"as much as {one:.0f}°, and ten by at most {ten:.0f}°" in reports.prose


def test_independent_walks_look_like_a_trend_and_a_cycle(reports):
    for shares in reports.walk_trials.values():
        assert f"{min(shares['steps']):.0%} to {max(shares['steps']):.0%}" in reports.prose
        assert np.mean(shares["levels"]) == pytest.approx(0.6, abs=0.05)
    waves = np.cos(np.pi * np.outer([1, 2], np.linspace(0, 1, 300)))
    for seed in range(1, 11):
        scores = reports.PCA(2).fit_transform(studies.wells(seed, 0.0))
        assert (np.abs(np.diag(np.corrcoef(scores.T, waves), 2)) > [0.95, 0.85]).all()


def test_every_report_has_the_same_parts_and_points():
    name = "16-when-pca-misleads"
    sections = []
    for cell in nbformat.read(REPOSITORY / "source" / name / f"{name}.ipynb", 4).cells:
        if re.search(r"^## \d", cell.source, re.MULTILINE):
            sections.append([])
        if sections:
            sections[-1].append((cell.cell_type, cell.metadata.get("nbgrader", {}).get("points")))
    assert sections[:6] == [sections[0]] * 6
