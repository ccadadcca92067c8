"""Muon: momentum whose steps are made orthogonal, so that no direction is learned much faster.

Unlike PyTorch's own, it takes all the matrices as one batch, padded with zeros, which stay zero.
"""

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's quintic, as in `torch.optim.Muon`
ITERATIONS = 5
TINY = 1e-7


class Muon(nn.Module):
    def __init__(self, weights: list[Tensor], decay: float) -> None:
        super().__init__()
        self._weights, self._decay = weights, decay
        rows, columns = (max(sides) for sides in zip(*(it.shape for it in weights), strict=True))
        self.momentum = nn.Buffer(weights[0].new_zeros(len(weights), rows, columns))
        gains = [max(1, len(it) / it.shape[1]) ** 0.5 for it in weights]
        self._gains = weights[0].new_tensor(gains)[:, None, None]

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        gradients = torch.zeros_like(self.momentum)
        for part, weight in zip(self._unpadded(gradients), self._weights, strict=True):
            part.copy_(weight.grad)
        self.momentum.lerp_(gradients, 1 - MOMENTUM)
        steps = _orthogonal(gradients.lerp_(self.momentum, MOMENTUM)) * (rate * self._gains)
        torch._foreach_mul_(self._weights, 1 - rate * self._decay)
        torch._foreach_sub_(self._weights, self._unpadded(steps))

    def _unpadded(self, batch: Tensor) -> list[Tensor]:
        pairs = zip(batch, self._weights, strict=True)
        return [padded[: len(weight), : weight.shape[1]] for padded, weight in pairs]


def _orthogonal(x: Tensor) -> Tensor:
    linear, cubic, quintic = NEWTON_SCHULZ
    x = (x / x.norm(dim=(1, 2), keepdim=True).clamp(min=TINY)).bfloat16()
    for _ in range(ITERATIONS):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return x
