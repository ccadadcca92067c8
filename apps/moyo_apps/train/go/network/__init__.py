"""Make Moyo's own Go network by distilling a larger one. Start at `run.train_network`.

settings                     what defines a run
games, starts, fights        the positions that lines of play begin at
positions, syllabus          the lines, and how many of each kind
teacher, labelling           the stream of labelled positions
student, losses, learning    what learns from it, and how, with `patterns`, `muon` and `devices`
export, inheritance, exams   the ONNX file, reading it back, and its errors
"""
