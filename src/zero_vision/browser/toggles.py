"""The states of custom checkboxes, radios and switches, which only Chrome can see."""

from ..document.model import Element
from .frame import Frame
from .session import WORK_SECONDS

_STATES = {"true": True, "false": False, "mixed": "mixed"}


def fill_in(document: Element, frame: Frame) -> None:
    """Give each element that has a `toggle` the role and state of its accessibility node."""
    session, handles = frame.session, frame.elements("privateToggles")
    elements = list(document.outermost(lambda each: "toggle" in each.attributes))
    asked = [
        session.send(
            "Accessibility.getPartialAXTree",
            objectId=handles[element.attributes.pop("toggle")],
            fetchRelatives=False,
        )
        for element in elements
    ]
    for element, pending in zip(elements, asked, strict=True):
        for node in session.result(pending, WORK_SECONDS)["nodes"][:1]:
            for state in node.get("properties", []):
                if state["name"] == "checked":
                    element.attributes["role"] = node["role"]["value"]
                    element.attributes["checked"] = _STATES[state["value"]["value"]]
