"""Make Moyo's own Go network by distilling a larger one. Start at `run.train_network`.

library, starts, fights      professional games, and the positions that lines begin at
positions, syllabus          lines of play, and how many of each kind
teacher, labelling           the stream of labelled positions
student, losses, learning    what learns from it, and how, with `muon` and `devices`
export, exams                the ONNX file, and its errors

Besides that, `shape` and `keenness` learn the patterns, and `council` weighs the advisers.
"""
