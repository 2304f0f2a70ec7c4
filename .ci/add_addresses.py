"""Give a checkout the addresses of its repository, before it is built for PyPI.

    python .ci/add_addresses.py REPOSITORY_URL TAG

The README's relative links become absolute, and pyproject.toml gains the project's URLs. Only the
publish workflow knows the repository, so the result is not committed.
"""

import re
import sys
from pathlib import Path


def add_addresses(root: Path, repository: str, tag: str) -> None:
    """Rewrite the two files in place."""

    def absolute(link: re.Match[str]) -> str:
        kind = "raw" if link[1].startswith("!") else "blob"
        return f"{link[1]}({repository}/{kind}/{tag}/{link[2]})"

    readme, project = root / "README.md", root / "pyproject.toml"
    text = re.sub(r"(!?\[[^\]]*\])\((?!https://)([^)]*)\)", absolute, readme.read_text("utf-8"))
    readme.write_text(text, "utf-8")
    urls = {
        "Source": repository,
        "Documentation": f"{repository}/blob/{tag}/docs/index.md",
        "Changelog": f"{repository}/blob/{tag}/CHANGELOG.md",
    }
    with project.open("a", encoding="utf-8") as file:
        file.write(
            "\n[project.urls]\n" + "".join(f'{key} = "{url}"\n' for key, url in urls.items())
        )


if __name__ == "__main__":
    add_addresses(Path(__file__).resolve().parent.parent, *sys.argv[1:])
