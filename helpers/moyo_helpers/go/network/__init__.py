"""Neural networks for Go: KataGo's model files, the bundled network, or any ONNX file like them.

Start at `runtime.load_network`, and `evaluation`, which fills a search's leaves. Beneath them:

    model_file, layers, graph     a KataGo file, as numpy weights, as ONNX
    onnx_file, contract           anyone's ONNX file, and what it must take and give
    conversion                    chooses the layers that run in int8; `store` keeps the result
    quantize, rounding, surgery   rewrite the graph
    calibration, self_play        the positions that int8 is fitted and checked on
    sessions                      onnxruntime
    features                      a position as the network's inputs
    helper                        the helper type through which modules share one network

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
quantizer works on the ONNX graph itself: each `Conv` of 4,500 weights or more can run in int8.
It is fastest with ReLU, channels in multiples of 16, and batch norms folded into the convolutions.
"""
