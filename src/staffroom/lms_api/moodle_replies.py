"""The parts of Moodle's replies that are used. Times are in seconds since 1970, and 0 for none."""

from msgspec import Struct, field


class Setting(Struct):
    plugin: str
    subtype: str
    name: str
    value: str


class Assignment(Struct):
    id: int
    cmid: int
    name: str
    grade: int  # the maximum; below 0 for a scale
    duedate: int
    teamsubmission: bool
    blindmarking: bool
    revealidentities: bool
    markingworkflow: bool
    configs: list[Setting]
    preventsubmissionnotingroup: bool = False

    @property
    def blind(self) -> bool:
        return self.blindmarking and not self.revealidentities

    def gives_feedback_as(self, plugin: str) -> bool:
        return Setting(plugin, "assignfeedback", "enabled", "1") in self.configs


class Course(Struct):
    assignments: list[Assignment]


class User(Struct):
    id: int
    fullname: str = ""
    firstname: str = ""
    lastname: str = ""
    username: str = ""
    idnumber: str = ""
    email: str = ""
    groupid: int = 0
    groupname: str = ""
    recordid: int = -1  # as `Mapping.id`, under blind marking


class StoredFile(Struct):
    filename: str
    filepath: str
    filesize: int
    fileurl: str
    timemodified: int


class FileArea(Struct):
    files: list[StoredFile] = []


class Text(Struct):
    text: str
    format: int


class Plugin(Struct):
    type: str
    fileareas: list[FileArea] = []
    editorfields: list[Text] = []

    @property
    def files(self) -> list[StoredFile]:
        return [file for area in self.fileareas for file in area.files]


class Submission(Struct):
    userid: int  # 0 for a group's
    groupid: int
    attemptnumber: int
    timemodified: int
    status: str  # new, draft, submitted or reopened
    plugins: list[Plugin] = []


class Grade(Struct):
    userid: int
    grader: int
    timemodified: int
    grade: str | None = None

    @property
    def points(self) -> float | None:
        """Moodle has both "" and -1 for no grade."""
        return float(self.grade) if self.grade and float(self.grade) >= 0 else None


class Flags(Struct):
    userid: int
    extensionduedate: int
    workflowstate: str | None = None


class Mapping(Struct):
    id: int  # the participant's number in a download or a worksheet
    userid: int


class Listed(Struct):
    """Each listing call fills one of these."""

    submissions: list[Submission] = []
    grades: list[Grade] = []
    userflags: list[Flags] = []
    mappings: list[Mapping] = []


class Caveat(Struct):
    warningcode: str
    message: str


class Listing(Struct):
    courses: list[Course] = []
    assignments: list[Listed] = []
    warnings: list[Caveat] = []


class Attempt(Struct):
    submission: Submission | None = None
    teamsubmission: Submission | None = None


class Feedback(Struct):
    grade: Grade | None = None
    plugins: list[Plugin] = []

    def of(self, kind: str) -> Plugin:
        return next((plugin for plugin in self.plugins if plugin.type == kind), Plugin(kind))


class Status(Struct):
    lastattempt: Attempt = field(default_factory=Attempt)
    feedback: Feedback = field(default_factory=Feedback)  # empty until it is released
    previousattempts: list[Attempt] = []


class Module(Struct):
    advancedgrading: list[dict[str, str | None]] = []


class ModuleReply(Struct):
    cm: Module


class Participant(Struct):
    duedate: int  # with any override


class Answer(Struct):
    """To one call of a batch. Each field holds JSON."""

    data: str = ""
    exception: str = ""


class Batch(Struct):
    responses: list[Answer]  # up to the first exception


class GradeItem(Struct):
    itemmodule: str | None = None
    iteminstance: int | None = None
    gradeishidden: bool | None = None
    gradeislocked: bool | None = None
    gradeisoverridden: bool | None = None


class UserGrades(Struct):
    gradeitems: list[GradeItem]


class GradeReport(Struct):
    usergrades: list[UserGrades]


class Upload(Struct):
    itemid: int
