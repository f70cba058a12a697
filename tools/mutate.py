"""List the mechanical mutants of a lesson's solutions that still earn full points.

Run in the course folder: `python tools/mutate.py [ASSIGNMENT...]`. Each survivor is either
another right answer or a gap in the tests.
"""

import ast
import copy
import sys
from collections.abc import Iterator
from dataclasses import replace

from staffroom.course.folder import Course
from staffroom.course.nbgrader_settings import load_config
from staffroom.course.sources import side_files
from staffroom.model.filled_in import solved
from staffroom.model.submission import Rules, Submission
from staffroom.release.convert import read_master
from staffroom.runners.local import LocalWorkers

OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.MatMult: ast.Mult,
}
COMPARISONS = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.NotEq,
}
NAMES = {
    "mean": "sum",
    "sum": "mean",
    "argmin": "argmax",
    "argmax": "argmin",
    "sin": "cos",
    "std": "var",
    "min": "max",
    "max": "min",
    "eigh": "eig",
    "all": "any",
}


def variants(node: ast.AST) -> Iterator[ast.AST]:
    """What one slip could make of this node."""
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Attribute(inner, "T") | ast.UnaryOp(ast.USub(), inner):
            yield inner
        case ast.Attribute(inner, name) if name in NAMES:
            yield ast.Attribute(inner, NAMES[name])
        case ast.BinOp(left, operator, right):
            yield from (left, right, ast.BinOp(right, operator, left))
            if type(operator) in OPERATORS:
                yield ast.BinOp(left, OPERATORS[type(operator)](), right)
        case ast.Compare(left, [operator], rights) if type(operator) in COMPARISONS:
            yield ast.Compare(left, [COMPARISONS[type(operator)]()], rights)
        case ast.Slice(lower, upper, step):
            yield from (ast.Slice(), ast.Slice(ast.Constant(1), upper, step))
            if upper:
                yield ast.Slice(lower, ast.BinOp(upper, ast.Add(), ast.Constant(1)), step)
        case ast.Call(function, args, keywords):
            yield from args[:1]
            if isinstance(function, ast.Attribute) and not args:
                yield function.value
            for dropped in keywords:
                yield ast.Call(function, args, [k for k in keywords if k is not dropped])


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each distinct mutant's description and code."""
    tree = ast.parse(source)
    seen = {ast.unparse(tree)}
    for node in ast.walk(tree):
        for variant in variants(node):
            # deepcopy takes anything in its memo as already copied, which swaps the node.
            code = ast.unparse(copy.deepcopy(tree, {id(node): variant}))
            if code not in seen:
                seen.add(code)
                yield f"{ast.unparse(node)}  ->  {ast.unparse(variant)}", code


def main() -> None:
    course = Course.here()
    masters = [read_master(course, a, load_config(course)) for a in course.sources(sys.argv[1:])]
    with LocalWorkers(course, "none").start(masters) as pool:
        for master in masters:
            rules = Rules(master, side_files(course, master.assignment), course.limits)
            rules = replace(rules, limits=replace(rules.limits, check_seconds=2))
            jobs = [
                ((cell.grade_id, change), rules, Submission(solved(master, {cell.grade_id: code})))
                for notebook in master.notebooks
                for cell in notebook.with_role("answer")
                if cell.type == "code" and "def " in cell.source
                for change, code in mutants(cell.source)
            ]
            survivors = sorted(
                label
                for label, result in pool.grade(jobs)
                if all(
                    outcome.status in ("passed", "manual")
                    for notebook in result.notebooks.values()
                    for outcome in notebook.outcomes.values()
                )
            )
            print(f"{master.assignment}: {len(survivors)} of {len(jobs)} mutants keep full points")
            for exercise, change in survivors:
                print(f"  {exercise}: {change}")


if __name__ == "__main__":
    main()
