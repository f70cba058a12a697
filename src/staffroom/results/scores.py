"""Final scores: the gradebook's marks, under the policies in today's course.toml."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from staffroom.course.folder import Course
from staffroom.gradebook.recorded import due_dates
from staffroom.gradebook.store import Database
from staffroom.model.errors import StaffroomError
from staffroom.model.group import Group
from staffroom.model.master import Master
from staffroom.model.progress import Notice, Report, silent
from staffroom.model.reported import Reported
from staffroom.model.standing import Standing
from staffroom.model.wording import some_names
from staffroom.results.absence import class_doubts, own_doubts, stray_folder
from staffroom.results.adjustments import given_to_all, with_full_marks
from staffroom.results.lateness import Lateness
from staffroom.results.sharing import Share
from staffroom.results.standings import shares
from staffroom.results.timetable import Timetable
from staffroom.results.timing import Timing


@dataclass(frozen=True)
class Score:
    """Work whose penalty cannot be worked out has the state `waiting`, and a reason to match."""

    standing: Standing
    lateness: Lateness
    holder: str  # the id that the work, its graded copy and its marks are kept under
    group: Group | None = None
    excused: bool = False
    doubt: str = ""  # why missing work must not count 0; it follows "missing, but"
    given: tuple[str, ...] = ()  # the titles of exercises on which everyone has full marks

    @property
    def penalty(self) -> float:
        """The points taken off what has been earned so far."""
        return round(max(self.standing.points_so_far, 0) * (self.lateness.percent or 0) / 100, 6)

    @property
    def final(self) -> float | None:
        total = self.standing.total
        return None if total is None else round(total - self.penalty, 6)

    @property
    def exported(self) -> float | None:
        """The score as it may leave in a file."""
        return None if self.excused else self.final


def scores(
    course: Course,
    db: Database,
    master: Master,
    report: Report = silent,
    *,
    penalties: bool = True,
    also: Iterable[str] = (),
    timetable: Timetable | None = None,
) -> list[Score]:
    """One for each student, by id. What course.toml seems to have wrong is pointed out."""
    name = master.assignment
    timing = (timetable or Timetable(course, db)).timing(name)
    everyone = shares(course, db, master, also, timing)
    scorer = _Scorer(course, db, master, timing, penalties)
    begun = any(share.standing.state != "missing" for share in everyone)
    for unknown in scorer.timing.terms.unknown_names:
        if begun and not unknown.only_more_time:
            raise StaffroomError(unknown.message)
        report(Notice(unknown.message))
    scored = list(map(scorer.score, everyone))
    for text in scorer.oddities(scored):
        report(Notice(f"{name}: {text}."))
    return scored


def only(course: Course, everyone: list[Score], students: Sequence[str]) -> list[Score]:
    """The scores of these students, or everyone's if none is named."""
    wanted = set(students)
    for student in sorted(wanted - {score.standing.student.id for score in everyone}):
        if not course.submitted(student, "").is_dir():
            raise StaffroomError(
                f"There is no student `{student}`. `staffroom status --all` lists the ids."
            )
    return [score for score in everyone if not wanted or score.standing.student.id in wanted]


class _Scorer:
    def __init__(
        self, course: Course, db: Database, master: Master, timing: Timing, penalties: bool
    ) -> None:
        self.course, self.assignment, self.penalties = course, master.assignment, penalties
        self.timing = timing
        self.schedule, self.given = self.timing.schedule, given_to_all(course, db, master)
        self.known = {*course.sources(), *due_dates(db)}
        self.doubt = next(class_doubts(course, db, self.assignment), self.timing.unplaced)
        self.own_doubts = own_doubts(course, db, self.assignment)

    def score(self, share: Share) -> Score:
        standing, student = with_full_marks(share.standing, self.given), share.standing.student.id
        said = self.timing.said.get(student, Reported())
        decision = self.schedule.drafts.get(student) if said.draft else True
        if decision is False:
            standing = Standing(standing.student, "missing", "only a draft, which is ignored")
        elif decision is None:
            reason = (
                'the LMS has it as a draft, not submitted: put "grade" or "ignore" under '
                f"[drafts.{self.assignment}] in students.toml"
            )
            standing = _waiting(standing, reason)
        if self.timing.is_uncollected(student, share.holder):
            reason = "handed in again after the last pull or download; pull, or collect a new one"
            standing = _waiting(standing, reason)
        excused = self.timing.is_excused(student)
        if standing.state == "missing":
            doubt = self._doubt(student, said if decision is not False else Reported())
            lateness = self.timing.without_work(student)
            return Score(standing, lateness, share.holder, share.group, excused, doubt)
        lateness, unsettled = self.timing.lateness(student, share.holder)
        if not self.penalties:
            lateness = replace(lateness, percent=0)
        if unsettled and (self.penalties or lateness.refused):
            standing = _waiting(standing, unsettled)
        given = tuple(exercise.title for exercise in self.given)
        return Score(standing, lateness, share.holder, share.group, excused, given=given)

    def oddities(self, scored: list[Score]) -> Iterator[str]:
        """Signs that course.toml does not say what was meant."""
        if not self.schedule.policy.charges and any(score.lateness.days != 0 for score in scored):
            yield "late work loses nothing, as course.toml has no [late] policy"
        percents = defaultdict(set)
        for score in scored:
            if score.group and score.exported is not None:
                percents[score.group.name].add(score.lateness.percent)
        for group in (group for group, found in percents.items() if len(found) > 1):
            yield f"the penalties in group {group} differ, as its extensions or slip days do"
        for who in sorted(self.timing.terms.outdated):
            yield f"the time of {who} under [handed_in] is that of an earlier attempt, and not used"
        penalised = {score.standing.student.id for score in scored if score.lateness.percent}
        unextended = self.schedule.accommodations.keys() - self.schedule.extensions.keys()
        if self.schedule.supervised and (found := sorted(penalised & unextended)):
            yield (
                f'it is supervised, so [extensions."*"] does not spare {some_names(found)} the '
                f"penalty: give any more time under [extensions.{self.assignment}]"
            )
        usual = {
            s.holder: s.lateness for s in scored if s.standing.marks and not s.lateness.extended
        }
        if len(usual) > 1 and all(lateness.percent for lateness in usual.values()):
            yield "all the work is penalised as late: check the date under [due]"
        marked = {who: late for who, late in usual.items() if late.marked_late and late.handed_in}
        if spared := [who for who, late in marked.items() if late.due and late.days == 0]:
            yield (
                f"the LMS marks {some_names(spared)} late, but course.toml does not: "
                "check the date under [due] and the timezone"
            )
        punctual = {
            who for who, attempt in self.timing.attempts.collected.items() if attempt.on_time
        }
        if charged := [who for who, late in usual.items() if late.percent and who in punctual]:
            yield (
                f"the LMS has {some_names(charged)} on time, but course.toml takes a penalty: "
                "check the date under [due] and the timezone, and enter any override that the "
                "LMS did not tell as an extension"
            )

    def _doubt(self, student: str, said: Reported) -> str:
        if said.handed_in:
            return f"the LMS has {'a draft' if said.draft else 'work'} that is not collected"
        stray = stray_folder(self.course, student, self.assignment, self.known)
        unread = self.timing.unread(student) if said.unread == "dated status" else ""
        return stray or self.doubt or self.own_doubts.get(student, unread)


def _waiting(standing: Standing, reason: str) -> Standing:
    if standing.state not in ("graded", "waiting"):
        return standing
    return replace(
        standing, state="waiting", reason="; ".join(filter(None, [standing.reason, reason]))
    )
