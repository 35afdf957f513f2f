from ambigqa_evidence.runtime import Progress


class Notes(Progress):
    def __init__(self):
        self.messages = []

    def warn(self, message):
        self.messages.append(message)
