"""A study of four SNAP networks, and the reports of one network and of eleven."""

import tempfile
from contextlib import chdir
from pathlib import Path

from benchmarks.harness import MATH_OVERFLOW, check, command, data, p_seconds, report

SNAP = [
    "temporal/CollegeMsg.txt.gz",
    "temporal/email-Eu-core-temporal.txt.gz",
    "temporal/soc-sign-bitcoinalpha.csv.gz",
    MATH_OVERFLOW,
]
OTHERS = [
    "groups/email-Enron-nverts.txt.gz",
    "formats/Contacts_Hospital.csv",
    "formats/email-dnc.edges",
    "formats/manufacturing_email.tedges",
    "formats/thiers_2011.csv",
    "formats/fb-messages.zip",
    "formats/out.radoslaw_email_email",
]


def timed(work: str, target: float, *arguments: object) -> str:
    done = command(*arguments, "--db", "study.duckdb")
    report(work, done.seconds / p_seconds(), "P", at_most=target, detail=f"{done.seconds:.1f} s")
    return done.stdout


def run() -> None:
    snap, others = list(map(data, SNAP)), list(map(data, OTHERS))
    p_seconds()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        table = timed("Study of four SNAP networks", 75, "study", *snap, "--seed", 11)
        check("187,986" in table, "Math Overflow's edges")
        timed("Report of Math Overflow", 1.5, "report", "sx-mathoverflow", "-o", "one.html")
        command("study", *others, "--db", "study.duckdb")
        timed("Report of eleven networks", 8, "report", "-o", "all.html")
        report("  its size", Path("all.html").stat().st_size / 1e6, "MB", at_most=4)
        timed("compare on Math Overflow, after a fit", 15, "compare", "sx-mathoverflow")
