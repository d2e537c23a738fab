import pickle
import time

from encounters.forecast import worker
from rules.engine.core.refusal import Refused


def advance(job, question, seconds):
    """What the pool does for a page, but in this process, which is quicker and sees a test's patches."""
    pickled, until = pickle.dumps(job), time.monotonic() + seconds
    while True:
        (played,) = worker.play(pickled, [next(question.upcoming())], 60).values()
        if isinstance(played, Refused):
            raise played
        question = question.after(played)
        if question.progress == 1 or time.monotonic() >= until:
            return question
