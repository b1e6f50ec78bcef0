/** @module-tag slow */
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addGitHub, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { addGateHook, configWith, operator } from "./set-up.js";

const CLAIM = "Opened https://github.example/shop/pull/99";
const commit = (file = "index.js") =>
  `echo "{\\"pid\\": $$}" > ${file}; git add ${file}; git commit -qm "Add a cart" -m "=Tested."`;

function withRepository(step = {}, config = {}) {
  const box = sandbox();
  for (const name of ["index.js", "package.json"]) box.write(name, "{}");
  const github = addGitHub(box);
  const code = { name: "code", mode: "execute", prompt: "Code.", workdir: box.project, protect: ["package.json"] };
  const configure = (more) =>
    box.userConfig(configWith([{ ...code, pull_request: { merge: "squash" }, ...step }], { ...config, ...more }));
  configure({});
  const client = operator(box, box.home);
  const pending = () => client.call("approvals.list", { status: "awaiting_approval" });
  /** One run, with a yes to its task if it asks for one. */
  async function run(shell) {
    const input = script({ shell, only: "execute" }, { say: CLAIM });
    const { id } = await client.call("pipelines.start", { name: "p", input });
    const [{ status, approvalId }] = (await client.call("pipelines.wait", { id })).run.steps;
    if (status === "awaiting_approval") await client.call("approvals.approve", { id: approvalId });
    return (await client.call("pipelines.wait", { id })).run;
  }
  return { box, github, client, pending, run, configure };
}

test("runs in one repository take turns, each from the default branch, and a merge covers only the commit shown", async () => {
  const { box, github, client, pending, run } = withRepository();
  // With these, a plain push of the step's branch would go to main.
  box.git("config", "push.default", "upstream");
  const trap = "git branch -q --set-upstream-to origin/main";
  const main = github.git("rev-parse", "main");
  const runs = await Promise.all(["a.js", "b.js"].map((file) => run(`${trap}; ${commit(file)}`)));
  const pulls = github.pulls();
  expect(pulls).toMatchObject(Array(2).fill({ title: "Add a cart", body: "=Tested.", state: "OPEN" }));
  expect(runs.map(({ answers }) => answers[0].text.split("\n")[0]).sort()).toEqual(pulls.map(({ url }) => url));
  expect(pulls.map(({ headRefName }) => github.git("diff", "--name-only", "main", headRefName)).sort()).toEqual([
    "a.js",
    "b.js",
  ]);
  expect(runs[0].steps[0].receipts.slice(-2)).toMatchObject([
    {
      status: "done",
      allowedBy: expect.stringMatching(/^task:/),
      args: { command: expect.stringMatching(/^git push/) },
    },
    { status: "done", args: { command: expect.stringMatching(/^gh pr create/) } },
  ]);
  expect([github.git("rev-parse", "main"), box.git("branch", "--show-current")]).toEqual([main, "main\n"]);

  const cards = await Promise.all((await pending()).map(({ id }) => client.call("approvals.get", { id })));
  const cardOf = ({ url }) => cards.find(({ actions }) => actions[0].args.command.includes(url));
  expect(pulls.map((pull) => cardOf(pull).actions[0].args.command)).toEqual(
    pulls.map(
      ({ url, headRefName }) =>
        `gh pr merge ${url} --squash --match-head-commit ${github.git("rev-parse", headRefName)}`,
    ),
  );
  await client.call("approvals.reject", { id: cardOf(pulls[0]).id });
  await until(async () => (await pending()).length === 1);
  expect((await client.call("pipelines.list", {})).map(({ status }) => status)).toEqual(["succeeded", "succeeded"]);
});

test("whatever the model says, a step without a pull request fails, and nobody is asked to merge", async () => {
  const { box, github, pending, run, configure } = withRepository({ check: "test ! -e broken.js", approval: "gates" });
  await addGateHook(box);
  const fails = async (shell, reason) => {
    const { status, steps } = await run(shell);
    expect([status, steps[0].error.message]).toEqual(["failed", expect.stringMatching(reason)]);
  };
  await fails("true", /committed no change/);
  await fails(commit("broken.js"), /check .* failed/);
  await fails(commit("package.json"), /protected files were changed/);
  // That commit is now an old one, and the file ends as it began.
  const old = box.git("rev-parse", "HEAD").trim();
  await fails(`git merge -q ${old}; git checkout origin/main package.json; ${commit()}`, /protected files/);
  await fails(`${commit()}; echo > forgotten.js`, /has not committed forgotten.js/);
  const chats = box.ledger("chat").length;
  await fails(commit(), /has uncommitted changes.*forgotten.js/);
  expect(box.ledger("chat").length).toBe(chats);
  box.git("clean", "-f");
  configure({ gates: [{ name: "pushes", tools: ["terminal"], input: { command: "^git push" }, action: "approve" }] });
  await fails(commit(), /the gate "pushes"/);
  expect(github.git("branch")).toBe("* main");
  configure({});
  github.fail("loses-pull-requests");
  await fails(commit(), /GitHub shows none from hermes\/\w+ into main/);
  github.fail("logged-out");
  await fails(commit(), /gh auth login/);
  expect([github.pulls(), await pending()]).toEqual([[], []]);
  rmSync(join(box.root, "bin", "gh"));
  await expect(run(commit())).rejects.toThrow("gh is not on PATH");
});

test("our own git runs no program that the step has named, and sees the commits that it pushes", async () => {
  const { box, github, run } = withRepository();
  const ran = join(box.root, "ran");
  const program = box.write(join(box.root, "program"), `#!/bin/sh\necho > ${ran}\n`, 0o755);
  const failure = async (shell) => (await run(shell)).steps[0].error?.message;
  const hooks = ["pre-push", "post-checkout", "reference-transaction"].map((name) => `.git/hooks/${name}`);
  const plant = hooks.map((hook) => `git hash-object -w ${program} | xargs git cat-file blob > ${hook}`);
  for (const hook of hooks) box.write(hook, "#!/bin/sh\n", 0o755);
  expect(await failure(`${commit()}; ${plant.join("; ")}`)).toBeUndefined();
  expect(existsSync(ran)).toBe(false);
  for (const hook of hooks) rmSync(join(box.project, hook));

  expect(await failure(`${commit()}; git config remote.origin.receivepack ${program}`)).toMatch(/receivepack/);
  expect(await failure(commit())).toMatch(/changed since an earlier step began: remote.origin.receivepack/);
  box.git("config", "--unset", "remote.origin.receivepack");
  expect(await failure(`echo "*.js filter=lfs" > .gitattributes; git add .; ${commit()}`)).toMatch(/LFS.*index.js/);
  const hidden = `${commit("package.json")}; bad=$(git rev-parse HEAD); git reset -q --hard origin/main; ${commit()}`;
  expect(await failure(`${hidden}; git replace $bad HEAD; git reset -q --soft $bad`)).toMatch(/has not committed/);
  expect([existsSync(ran), github.pulls().length]).toEqual([false, 1]);
});
