"""The changes that a visitor can make to a plan. Each leaves every fact in exactly one sentence."""

from typing import Literal

from nlg_recipes.triples.triple import Plan

Move = Literal["up", "down", "alone", "last", "before", "after", "sentence up", "sentence down", "join"]


def rearranged(plan: Plan, move: Move, fact: int, target: int = 0) -> Plan:
    """The plan after a move. One that leads nowhere changes nothing.

    Args:
        plan: Sentences of facts' numbers.
        move: `up` and `down` take the fact one place on, or into the next sentence. `alone` and `last` give it a
            sentence of its own, where it stands or at the end. `before` and `after` put it beside the target. The
            others move its sentence, or join that to the one before.
        fact: The number of the fact.
        target: The number of another fact.
    """
    sentences = [[], *map(list, plan), []]  # with room for a new first and a new last one
    row, place = _position(sentences, fact)
    sentence = sentences[row]
    match move:
        case "up" if place == 0:
            sentences[row - 1].append(sentence.pop(place))
        case "down" if place == len(sentence) - 1:
            sentences[row + 1].insert(0, sentence.pop(place))
        case "up" | "down":
            sentence.insert(place + (move == "down") - (move == "up"), sentence.pop(place))
        case "alone":
            sentences.insert(row + (place > 0), [sentence.pop(place)])
        case "last":
            sentences[-1].append(sentence.pop(place))
        case "before" | "after" if target != fact:
            sentence.remove(fact)
            row, place = _position(sentences, target)
            sentences[row].insert(place + (move == "after"), fact)
        case "sentence up" | "sentence down":
            sentences.insert(row + (1 if move == "sentence down" else -1), sentences.pop(row))
        case "join":
            sentences[row - 1] += sentences.pop(row)
    return [sentence for sentence in sentences if sentence]


def _position(plan: Plan, fact: int) -> tuple[int, int]:
    return next((row, sentence.index(fact)) for row, sentence in enumerate(plan) if fact in sentence)
