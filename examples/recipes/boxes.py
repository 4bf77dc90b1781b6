"""Boxes around the objects in a picture, paired with the true ones by a matcher of your own."""

import functional_parsers as fp

reply = fp.Format("<boxes>{boxes}</boxes>", boxes=list[tuple[int, int, int, int]])


def area(left, top, right, bottom):
    return max(right - left, 0) * max(bottom - top, 0)


def overlap(box, true_box):
    """The intersection over the union, from 0.0 to 1.0."""
    shared = area(*map(max, box[:2], true_box[:2]), *map(min, box[2:], true_box[2:]))
    return shared / (area(*box) + area(*true_box) - shared) if shared else 0.0


reward = fp.Reward(fp.pipe(reply, fp.Key("boxes")), fp.SetMatch(overlap, partial=True))

if __name__ == "__main__":
    print(reward("<boxes>[[0, 0, 10, 5]]</boxes>", [[0, 0, 10, 10]]))
