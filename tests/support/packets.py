"""Packets of cards, such as hands."""


def flat(packets):
    return [card for packet in packets for card in packet]


def dealt_again(packets, cards):
    return tuple(tuple(cards.pop() for _ in packet) for packet in packets)
