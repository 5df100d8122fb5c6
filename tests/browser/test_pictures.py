"""Charts and tables save as pictures."""

from urllib.parse import unquote

import numpy as np
import pytest

from ..leagues import simulated
from .driver import open_page, upload, visit

# The browser decodes the picture, and counts the dark pixels in each of its rows.
INK_BY_ROW = """async bytes => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const row = y => canvas.getImageData(0, y, image.width, 1).data.filter((red, at) => at % 4 == 0 && red < 128);
    return Array.from({length: image.height}, (_, y) => row(y).length / image.width);
}"""


@pytest.mark.parametrize(("width", "theme"), [(1366, "light"), (390, "dark")])
def test_the_table_and_a_chart_save_on_white_with_their_titles(browser, server, width, theme):
    with browser.new_context(viewport={"width": 1366, "height": 900}, color_scheme=theme) as context:
        page = context.new_page()
        visit(page, server)
        upload(page, {"<b> --> co.csv": simulated(8).head(30).replace("T01", "</svg><i>")})
        for title, name in (("Projected table", "projected-table"), ("Team strengths", "ranking")):
            page.set_viewport_size({"width": 1366, "height": 900})
            open_page(page, title)
            if name == "ranking":
                page.get_by_text("Ranking", exact=True).click()
                page.locator(".st-key-chart-ranking .scatterlayer .point").first.wait_for()
            page.set_viewport_size({"width": width, "height": 900})
            button = page.locator(".save-picture").first
            assert "<b> --> co 2024/25. As of 28 September" in unquote(button.get_attribute("data-words"))
            with page.expect_download() as download:
                button.dispatch_event("click")
            ink = np.array(page.evaluate(INK_BY_ROW, list(download.value.path().read_bytes())))
            lines_of_text = (np.diff((ink > 0.004).astype(int)) == 1).sum()
            assert download.value.suggested_filename == f"{name}.png" and ink.mean() < 0.1
            assert lines_of_text >= 8 + 3  # the teams, the title, the league and the source
