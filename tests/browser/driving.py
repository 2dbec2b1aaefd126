"""The steps that a person takes in the pages, for tests to string together."""

from playwright.sync_api import expect

# Long enough for the kernels' first compile on a busy machine.
COMPILE_MS = 200_000
KETONES = "name,SMILES,odors\n" + "".join(
    f"{kind} {size},{start}{'C' * size}1,{'musk; sweet' if size > 11 or size % 4 == 0 else odor}\n"
    for size in range(3, 20)
    for kind, start, odor in [("ketone", "O=C1", "minty"), ("lactone", "O=C1O", "sweet")]
)


def upload(server, name, content):
    answer = server.client.post("/api/datasets", files={"file": (name, content)})
    return answer.raise_for_status().json()["id"]


class Live:
    """A session's live view."""

    def __init__(self, page, server):
        page.wait_for_url("**/sessions/*")
        self.page, self.client = page, server.client
        self.id = page.url.rpartition("/")[2]
        self.cards = page.locator(".board:visible .rule-card")
        self.state = page.locator("#state")

    @classmethod
    def start(cls, page, server, dataset_id, **settings):
        body = {"dataset_id": dataset_id, "settings": settings}
        session = server.client.post("/api/sessions", json=body).raise_for_status().json()
        page.goto(f"/sessions/{session['id']}")
        live = cls(page, server)
        if settings.get("guided", True):
            live.await_round(1)
        return live

    def get(self, part=""):
        return self.client.get(f"/api/sessions/{self.id}{part}").raise_for_status().json()

    def await_round(self, number):
        expect(self.state).to_have_text(f"Paused after round {number}", timeout=COMPILE_MS)

    def next_round(self):
        number = self.get()["round"] + 1
        self.press("Next round")
        self.await_round(number)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def card(self, rule_id):
        return self.page.locator(f".board:visible [data-rule='{rule_id}']")

    def shown_ids(self):
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.rule)")

    def rate(self, rule_id, verdict):
        self.card(rule_id).get_by_role("button", name=verdict, exact=True).click()
        expect(self.card(rule_id)).to_have_attribute("data-rating", verdict.lower())

    def hints(self, expected):
        """The feedback in force, once the page shows that there are so many."""
        expect(self.page.locator("#hint-count")).to_have_text(str(expected))
        return self.get()["feedback"]

    def rules(self):
        frame = self.get()
        return frame["rules"] + frame["proposals"]

    def plotted(self, plot_id):
        """The traces and shapes that Plotly was given for this plot."""
        expect(self.page.locator(f"#{plot_id} .main-svg").first).to_be_visible()
        return self.page.locator(f"#{plot_id}").evaluate(
            "plot => ({traces: plot.data, shapes: plot.layout.shapes})"
        )


def columns_of(rule):
    return [condition["column"] for condition in rule["conditions"]]
