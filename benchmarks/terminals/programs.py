"""What runs in a terminal. Each function writes a few files, and returns the line to type."""

import json
from textwrap import dedent

NOUNS = (
    "account batch bucket cache channel cursor digest ledger lease manifest offset parcel queue "
    "quota replica route schema session shard signal socket ticket token vault window worker"
).split()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), "utf-8")


def module_source(random):
    thing, owner, limit = random.sample(NOUNS, 3)
    return f'''
        """Keep each {owner} within its {limit}."""
        from dataclasses import dataclass, field

        MAX_{limit.upper()} = {random.randrange(1000, 99999):_}
        __all__ = ["{thing.title()}", "split_{owner}"]


        @dataclass
        class {thing.title()}:
            {owner}_id: str = "{random.randbytes(5).hex()}"
            sizes: list[int] = field(default_factory=list)

            def __len__(self) -> int:
                # Sizes of 0 or -1 are placeholders.
                return sum(n for n in self.sizes if n > 0)


        def split_{owner}(text, sep="|"):
            pairs = [part.split("=") for part in text.split(sep)]
            return {{key: int(value) * {random.randrange(2, 101)} for key, value in pairs}}
        '''


def records(random, count):
    return [
        {
            "name": f"{noun}-{random.randbytes(3).hex()}",
            "address": f"10.{random.randrange(256)}.0.{random.randrange(256)}",
            "load": round(random.uniform(0, 100), 2),
            "ready": random.random() < 0.7,
        }
        for noun in random.sample(NOUNS, count)
    ]


def gcc(folder, random):
    name, items, total = random.sample(NOUNS, 3)
    source = f"""
        #include <string.h>

        long sum_{items}(const long *{items}, unsigned count) {{
            char {name}[{random.randrange(8, 200)}];
            long {total} = {items};
            for (int i = 0; i < count; i++)
                {total} += {items}[i] << {random.randrange(1, 12)};
            return {total}s + strlen(count);
        }}
        """
    write(folder / f"{name}.c", source)
    return f"gcc -Wall -Wextra -c {name}.c"


def pytest(folder, random):
    name, key = random.sample(NOUNS, 2)
    code = "".join(random.choices("0O1lI5S8Bxk", k=8))
    source = f"""
        def test_{key}_is_kept():
            assert "{key}".upper() == "{key.upper()}"


        def test_{name}_totals():
            found = {{"{key}": "{code}", "sizes": {random.sample(range(999), 3)}}}
            assert found == {{"{key}": "{code}", "sizes": []}}
        """
    write(folder / f"test_{name}.py", source)
    return f"python -m pytest -q test_{name}.py"


def traceback(folder, random):
    name, key, other = random.sample(NOUNS, 3)
    source = f"""
        def ratio(row):
            return row["{key}"] / (row["{other}"] - {(size := random.randrange(2, 500))})


        rows = [dict({key}=n, {other}={size} * n) for n in range(3)]
        print(max(ratio(row) for row in rows))
        """
    write(folder / f"{name}.py", source)
    return f"python {name}.py"


def diff(folder, random):
    name, source = random.choice(NOUNS), module_source(random)
    write(folder / f"{name}.py", source)
    changed = source.replace("n > 0", "n >= 1").replace('sep="|"', 'sep=";", strict=False')
    write(folder / "new.py", changed.replace("        @dataclass\n", ""))
    return f"git diff --no-index --stat -p -U2 {name}.py new.py"


def log(folder, random):
    for noun in random.sample(NOUNS, 4):
        write(folder / f"{noun}.txt", f"{noun}\n" * random.randrange(1, 30))
    commit = 'git add $f; git commit -qm "Add the ${f%.txt} list"'
    return f"git init -qb main; for f in *.txt; do {commit}; done; git log --graph --oneline --stat"


def vim(folder, random):
    name = random.choice(NOUNS)
    write(folder / f"{name}.py", module_source(random))
    number = random.choice(("number", "nonumber"))
    return f"vim --clean -n -c 'set {number} laststatus=2' {name}.py"


def tree(folder, random):
    for parent in ("docs", f"src/{random.choice(NOUNS)}", "src/_vendor", "tests"):
        for noun in random.sample(NOUNS, random.randint(1, 3)):
            ending = random.choice((".py", ".md", "_v1.json", ".tar.gz", "-01.yml"))
            write(folder / parent / f"{noun}{ending}", "x" * random.randrange(9000))
    return random.choice(("tree", "tree -s", "tree -F --dirsfirst"))


def hashes(folder, random):
    for noun in random.sample(NOUNS, 4):
        (folder / f"{noun}.bin").write_bytes(random.randbytes(48))
    return "sha256sum *.bin; md5sum *.bin; cat *.bin | base64; cat *.bin | xxd -l 64"


def jq(folder, random):
    name = random.choice(NOUNS)
    write(folder / "state.json", json.dumps({name: records(random, 3), "next": None, "tags": []}))
    return "jq . state.json"


def table(folder, random):
    rows = [",".join(map(str, record.values())) for record in records(random, 8)]
    write(folder / "hosts.csv", "\n".join(["name,address,load,ready", *rows, ""]))
    mode = random.choice(("box", "table", "column"))
    return f"sqlite3 -{mode} :memory: '.import --csv hosts.csv t' 'select * from t'"


def ls(folder, random):
    for noun in random.sample(NOUNS, 12):
        path = folder / f"{noun}{random.choice(('.sh', '.log', '.tgz', '.png', '.log.1'))}"
        write(path, "x" * random.randrange(200_000))
        path.chmod(random.choice((0o644, 0o600, 0o755)))
    return "touch -d 2021-10-01 *; ls -ln --color"


def yaml(folder, random):
    name, volume = random.sample(NOUNS, 2)
    source = f"""
        ---
        services:
          {name}:
            image: "{name}:{random.randrange(10)}.{random.randrange(20)}-slim"
            command: [serve, -vv, --port={(port := random.randrange(1024, 9999))}]
            ports:
              - 127.0.0.1:{port}:{port}
            environment:
              {volume.upper()}_ID: {random.randbytes(12).hex()}
              LOG_LEVEL: ${{LOG_LEVEL:-INFO}}

        volumes:
          {volume}_data: {{}}  # kept between runs
        """
    write(folder / "compose.yaml", source)
    return "cat compose.yaml"


PROGRAMS = (diff, gcc, hashes, jq, log, ls, pytest, table, traceback, tree, vim, yaml)
