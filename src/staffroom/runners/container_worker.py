"""Inside the container: grade the jobs on standard input until it closes."""

import os
import threading
from concurrent.futures import Future
from functools import partial

from staffroom.model.errors import StaffroomError
from staffroom.model.result import Result
from staffroom.runners.container_messages import Done, Failed, Ready, receive_request, send_reply
from staffroom.runners.local import local_pool
from staffroom.sandbox.confine import best_in_a_container


def main() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(2, 1)  # what a test prints must not pass for a reply
    one_at_a_time = threading.Lock()

    def reply(number: int, graded: Future[Result]) -> None:
        with one_at_a_time:
            if graded.cancelled():
                return
            if (error := graded.exception()) is None:
                send_reply(replies, Done(number, graded.result()))
            elif isinstance(error, StaffroomError):
                send_reply(replies, Failed(str(error)))
            else:
                send_reply(replies, Failed(f"Grading failed in the container ({error!r})."))

    start = receive_request(requests)
    with local_pool(best_in_a_container(), [], start.masters, start.jobs) as pool:
        send_reply(replies, Ready(pool.width))
        rules = None
        while job := receive_request(requests):
            rules = job.rules or rules
            assert rules
            pool.submit(rules, job.submission).add_done_callback(partial(reply, job.number))


if __name__ == "__main__":
    main()
