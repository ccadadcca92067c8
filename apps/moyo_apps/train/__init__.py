"""Make Moyo's own Go network by distilling a larger one. Start at `run.train_network`.

Labelling needs only onnxruntime: `positions` plays out lines from the `library` of professional
games, and `labelling` stores what the `teacher` says of each in `shards`. Learning needs PyTorch:
`learning` fits the `student` to `batches` under the `losses`, and `export` writes it as ONNX.
"""
