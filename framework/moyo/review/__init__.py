"""Reviews of games, in any game and with any line-up. Start with `review`.

review      what is found: a note on each move
reviewing   finding it, move by move, with the search spent where the mistakes seem to be
statuses    the lasting changes among the statuses that module types give to groups of pieces
annotating, page, graph   a review as a record and as HTML
batch       files and folders in, files out, on the lab's executor
"""

from moyo.review.annotating import annotated
from moyo.review.batch import review_files
from moyo.review.page import review_page
from moyo.review.review import Note, Review
from moyo.review.reviewing import Reviewer

__all__ = ["Note", "Review", "Reviewer", "annotated", "review_files", "review_page"]
