"""The `TopicModel`s whose answers go beyond topics: tags, predictions, communities and ancestry."""
