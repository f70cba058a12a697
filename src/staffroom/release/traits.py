"""What staffroom does about each of nbgrader's settings.

A trait is looked up under its object's class, then under each base class. One that is in no list,
as from a newer nbgrader, is refused when it is set.
"""

from enum import Enum, auto


class Treatment(Enum):
    FOLLOWED = auto()
    NO_BEARING = auto()  # on what is released, on a score or on a time
    REFUSED = auto()


_FOLLOWED = {
    "CourseDirectory": """root course_id db_url directory_structure source_directory
        release_directory solution_directory source_with_tests_directory submitted_directory
        autograded_directory feedback_directory ignore include notebook_id student_id
        student_id_exclude max_file_size""",
    "Autograde": "exclude_overwriting",
    "IncludeHeaderFooter": "enabled header footer",
    "InstantiateTests": """enabled autotest_filename autotest_delimiter hashed_delimiter use_salt
        enforce_metadata comment_strs sanitizers""",
    "LockCells": "enabled lock_all_cells lock_grade_cells lock_readonly_cells lock_solution_cells",
    "ClearSolutions": """begin_solution_delimeter end_solution_delimeter code_stub text_stub
        enforce_metadata""",
    "ClearHiddenTests": "begin_test_delimeter end_test_delimeter enforce_metadata",
    "ClearMarkScheme": "begin_mark_scheme_delimeter end_mark_scheme_delimeter enforce_metadata",
    "ClearOutputPreprocessor": "remove_metadata_fields",
    "Execute": "timeout",
    "NotebookClient": "timeout skip_cells_with_tag",
    "IgnorePattern": "enabled pattern",
    "LateSubmissionPlugin": "penalty_method",
    "Exchange": "timezone timestamp_format",
    "ExportPlugin": "to student assignment",
}

_NO_BEARING = {
    # These steer commands that nbgrader still runs itself: the exchange, `validate`, `db`, ...
    "CourseDirectory": "assignment_id groupshared max_dir_size",
    "Exchange": "assignment_dir cache path_includes_course root",
    "ExchangeCollect": "before_duedate check_owner update",
    "ExchangeFactory": """collect exchange fetch_assignment fetch_feedback list release_assignment
        release_feedback submit""",
    "ExchangeFetchAssignment": "replace_missing_files",
    "ExchangeList": "cached inbound remove",
    "ExchangeReleaseAssignment": "force",
    "ExchangeSubmit": "strict add_random_string",
    "Authenticator": "plugin_class",
    "Validator": """changed_warning failed_warning ignore_checksums indent invert passed_warning
        type_changed_warning validate_all width""",
    "NbGraderAPI": "log_level timestamp_format timezone",
    "FormgradeExtension": "debug",
    "DbStudentAddApp": "email first_name last_name lms_user_id",
    "DbStudentRemoveApp": "force",
    "DbAssignmentAddApp": "duedate",
    "DbAssignmentRemoveApp": "force",
    "ExportApp": "plugin_class",
    "GenerateAssignmentApp": "source_with_tests",
    "GenerateSourceWithTests": "preprocessors",
    "GenerateConfigApp": "filename",
    "QuickStartApp": "autotest force",
    "UpdateApp": "validate",
    "ZipCollectApp": """archive_directory collect_directory_structure collector_plugin
        downloaded_directory extracted_directory extractor_plugin force strict""",
    "ExtractorPlugin": "force zip_ext",
    "FileNameCollectorPlugin": "named_regexp valid_ext",
    # Logs and files' modes.
    "Application": "log_datefmt log_format log_level logging_config show_config show_config_json",
    "JupyterApp": "answer_yes generate_config",
    "NbGrader": "logfile",
    "BaseConverter": "force permissions",
    # Our feedback and solutions never hold a hidden test, and `output_mb` caps what is printed.
    "GenerateFeedback": "preprocessors exporter_class",
    "GenerateSolution": "preprocessors create_assignment",
    "GetGrades": "enabled display_data_priority",
    "LimitOutput": "enabled max_lines max_traceback",
    "NbConvertBase": "default_language display_data_priority",
    # A deleted cell is always put back, and a mark scheme's picture is always left out.
    "OverwriteCells": "add_missing_cells missing_cell_notification",
    "ClearMarkScheme": "check_attachment_leakage",
    # How nbgrader talks to a kernel, and whether it gives up on an error. We start none.
    "Execute": "execute_retries",
    "NotebookClient": """allow_error_names allow_errors error_on_timeout force_raise_errors
        interrupt_on_timeout iopub_timeout ipython_hist_file kernel_manager_class kernel_name
        raise_on_iopub_timeout record_timing shell_timeout_interval shutdown_kernel
        startup_timeout store_widget_state""",
}

_REFUSED = {
    "JupyterApp": "config_file config_file_name",
    "BaseConverter": "exporter_class pre_convert_hook post_convert_hook",
    "GenerateAssignment": "preprocessors create_assignment no_database",
    "Autograde": "sanitize_preprocessors autograde_preprocessors create_student",
    "Preprocessor": "enabled",
    "AssignLatePenalties": "plugin_class",
    "NotebookClient": """extra_arguments timeout_func on_cell_complete on_cell_error
        on_cell_execute on_cell_executed on_cell_start on_notebook_complete on_notebook_error
        on_notebook_start""",
}

_LISTS = {
    Treatment.FOLLOWED: _FOLLOWED,
    Treatment.NO_BEARING: _NO_BEARING,
    Treatment.REFUSED: _REFUSED,
}


def treatment(owner: type, trait: str) -> Treatment | None:
    for base in owner.__mro__:
        for kind, listed in _LISTS.items():
            if trait in listed.get(base.__name__, "").split():
                return kind
    return None
