"""Which sentences read as if they need a citation."""


from topicite.drafts.draft import Sentence


def need(sentence: Sentence) -> float:
    return 0.5
