"""Neural networks for Go: KataGo's model files, the bundled network, or any ONNX file like them.

Start at `runtime.load_network`. A KataGo file is read by `model_file` into the `layers`
description, which `graph` turns into ONNX. `conversion` makes any ONNX file fast (`quantize`,
calibrated on `self_play` positions) and `store` keeps the result.

The ONNX contract
-----------------
All tensors are float32. H and W are the true board size, with no padding or mask, and rows run
from the top. Outputs are for the side to move.

    in   spatial    [N, 22, H, W]   KataGo's version 7 features (`features.encode`)
    in   globals    [N, 19]
    out  policy     [N, H*W + 1]    logits, pass last
    out  value      [N, 3]          logits of win, loss and no result
    out  score      [N, 3]          in points: lead, mean and standard deviation of the score
    out  ownership  [N, H, W]       from -1 to 1

Making a network of your own
----------------------------
Fill a `layers.Architecture` with numpy weights, then `onnx.save(graph.build(it), path)`. For
another shape, put the graph together with `graph.Builder`, or export it from anywhere. The
quantizer works on the ONNX graph itself: each wide `Conv` with constant weights runs in int8.
It is fastest with ReLU, channels in multiples of 16 (better 32), and nothing but `Relu` and `Add`
between convolutions.
"""
