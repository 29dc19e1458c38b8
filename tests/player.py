"""Plays the puzzle's page in a browser, by what a user sees on it."""

from urllib.parse import quote

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

SPY = """<script>
  trouble = [];
  addEventListener("error", (event) => trouble.push(event.message));
  addEventListener("securitypolicyviolation", (event) => trouble.push(event.blockedURI));
  for (const kind of ["log", "warn", "error"]) console[kind] = (text) => trouble.push(text);
  addEventListener("hashchange", () => setTimeout(() => (followed = true)));
</script>"""


class Player:
    def __init__(self, driver, page_file):
        self.driver, self.run = driver, driver.execute_script
        self._page_file = page_file

    def open(self, fragment="", screen=None):
        """Loads the page afresh. A frame stands for a `screen`, since no window gets so small."""
        address = self._page_file.as_uri() + fragment
        if screen is None:
            self.driver.get("about:blank")
            self.driver.get(address)
            return
        host = self._page_file.with_name("{}x{}{}.html".format(*screen, quote(fragment, safe="")))
        frame = '<iframe style="border: 0" width="{}" height="{}" src="{}"></iframe>'
        host.write_text('<!doctype html><body style="margin: 0">' + frame.format(*screen, address))
        self.driver.get(host.as_uri())
        self.driver.switch_to.frame(0)

    def follow(self, fragment):
        """Changes the address of the open page."""
        self._navigate("location.hash = arguments[0]", fragment)

    def go_back(self):
        self._navigate("history.back()")

    def _navigate(self, script, *arguments):
        self.run(f"window.followed = false; {script}", *arguments)
        self.wait_until(lambda: self.run("return window.followed"))

    def wait_until(self, condition):
        WebDriverWait(self.driver, 30, 0.01).until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def square(self, name):
        return self.find(f'#board button[aria-label^="{name},"]')

    def button(self, name):
        return self.driver.find_element(By.XPATH, f'//button[text()="{name}"]')

    def tap(self, *names):
        for name in names:
            self.square(name).click()

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def choose_size(self, n):
        Select(self.find("#size")).select_by_value(str(n))

    def text(self, selector="#report"):
        """The visible text of an element."""
        return self.each(selector, "it.innerText.trim()")[0]

    def marked(self, look="queen"):
        """The names of the squares with this look."""
        labels = self.each(f"#board .{look}", "it.getAttribute('aria-label')")
        return {label.split(",")[0] for label in labels}

    def each(self, selector, expression):
        script = f"return [...document.querySelectorAll(arguments[0])].map((it) => {expression})"
        return self.run(script, selector)

    def focused(self):
        return self.run("const it = document.activeElement; return it.ariaLabel ?? it.textContent")

    def fragment(self):
        return self.run("return location.hash")

    def trouble(self):
        requests = "performance.getEntriesByType('resource').map((entry) => entry.name)"
        return self.run(f"return [...window.trouble, ...{requests}]")
