/** The `pipelines` block of the template's config.yaml. */
export const PIPELINES_YAML: string = `pipelines: # start one with: hermes-action pipeline run NAME "input"
  product:
    description: From an idea to reviewed code on a branch.
    deliver: [telegram, vault]
    steps:
      - name: requirements
        preset: pm
        mode: draft
        timeout_seconds: 10m
        prompt: |
          Turn the idea in the input into requirements that a developer can build without asking.
          Look at how up to three competitors solve it. Then give: the user and their problem; the smallest change
          that solves it; numbered acceptance criteria, each one testable; what is out of scope; your assumptions.
          If there is no input, say so and invent nothing.
      - name: code
        preset: dev
        mode: execute
        approval: gates # it starts at once, and the gates above decide each risky call
        workdir: &repository ~/path/to/your/repository # TODO Name the git repository that dev works in, and delete this comment.
        timeout_seconds: 45m
        protect: &protected [package.json, .env] # the step fails if one is changed, created or deleted
        # check: npm test # add the repository's own tests, here and in devops
        prompt: &coding |
          Build what the requirements ask for, or the input if there are none. If neither names a task, stop and say so.
          1. Start a new branch from the current commit.
          2. Hand the coding to Codex CLI, with the acceptance criteria and the files that must stay as they are.
          3. Have a second, fresh Codex run review the diff as an adversary: wrong behaviour, security, missing tests.
             Have each real finding fixed.
          4. Run the tests, and commit. The work stays on this machine.
          If it needs a new dependency or setting, stop and name it: that is for the founder to add.
          Report the branch, what changed, the tests' real result, and the findings that are still open.

  content:
    description: Today's AI news, and one post about it on X.
    deliver: [vault]
    steps:
      - name: news
        preset: news
        mode: draft
        timeout_seconds: 10m
        prompt: |
          Find the five AI stories of the last 24 hours that matter most to people who build products. If the input
          names a topic, keep to it. For each: what happened, why it matters, the date, and the link to the primary
          source, which you have opened. Mark what is unconfirmed. Put the one most worth a post first.
      - name: post
        preset: marketing
        mode: execute
        prompt: |
          Post once on X about the first story that is confirmed. One concrete point in our own voice, at most 280
          characters with the source's link, and no claim that the source does not make. Report the post's URL.

  devops:
    description: From a task to a pull request.
    deliver: [telegram]
    steps:
      - name: code
        preset: dev
        mode: execute
        approval: gates
        workdir: *repository
        timeout_seconds: 45m
        protect: *protected
        prompt: *coding
      - name: pull-request
        preset: dev
        mode: execute
        workdir: *repository
        protect: *protected
        prompt: |
          Push the branch that the step before reports, and open a pull request for it with gh. Its description says
          what changed and why, how it was tested, and which review findings are open. Change no file, and leave
          merging to the founder. If no branch was reported, do nothing. Report the pull request's URL.

  launch:
    description: A launch brief, then the announcement and the outreach side by side.
    deliver: [telegram, vault]
    steps:
      - name: brief
        preset: pm
        mode: draft
        timeout_seconds: 10m
        prompt: |
          Write a one-page brief for the launch in the input: who it is for, the problem, what is new, three benefits
          with their evidence, price and availability, the link, and what we must not claim. Write "unknown" for a
          fact that you were not given.
      - name: post
        preset: marketing
        mode: execute
        needs: [brief]
        prompt: |
          Announce the launch with one post on X: the strongest benefit first, then the link, in at most 280
          characters. Use only facts that the brief gives as known. Report the post's URL.
      - name: outreach
        preset: sales
        mode: draft
        needs: [brief]
        timeout_seconds: 10m
        prompt: |
          From the brief, name the three kinds of customer most likely to buy now, and why. For each, draft a first
          message of under 100 words with one clear ask, and a follow-up for a week later. Mark where it needs a
          personal detail; never make one up.

  monitoring:
    description: Explains the watchdog's findings, and has the right profile propose a fix.
    deliver: [telegram]
    steps:
      - name: diagnose
        preset: watchdog
        mode: draft
        prompt: |
          The input lists what is wrong on this host. Group the findings that share a cause. For each group: what has
          stopped working, since when, the likeliest cause with its evidence, and what happens if it waits a day. Keep
          facts and guesses apart, and put the most urgent first. With no input, say that nothing was reported.
      - name: decide
        preset: coo
        mode: draft
        prompt: |
          Decide what to do about the most urgent problem in the diagnosis. Choose the one profile whose work it is,
          and give it a single task, with how to tell that it worked. Logins, payments and the machine itself are the
          founder's, and a change of code goes through the devops pipeline: then write out the founder's exact steps,
          and choose nobody.
      - name: act
        route: [pm, marketing, news, dev, sales, finance]
        mode: execute
        prompt: |
          Do the one task that the decision gives you, in the smallest way that can be undone, and change no code.
          Then check whether it worked, and report what you saw.

  # Its input is the month's report: hermes-action usage --month last --format markdown | hermes-action pipeline run finance -
  finance:
    description: The monthly cost report, and what to change.
    deliver: [telegram, vault]
    steps:
      - name: report
        preset: finance
        mode: draft
        timeout_seconds: 10m
        prompt: |
          The input is the month's usage report. Write the cost report from it, and add that month's Stripe income and
          fees if you can read them. Give the totals against the budget and the month before, the three largest costs,
          and any spending on a fallback model. Copy figures exactly, never add two currencies together, and keep
          "estimate" and "unknown" where the report says so. If the input is missing, say so and estimate nothing.
      - name: review
        preset: coo
        mode: draft
        prompt: |
          Write the founder's monthly note, to be read on a phone. Start with whether we kept to the budget and the
          key figures, checked against the input. Add what the success rates and the waiting times for approvals say
          about how we work. End with at most three changes for next month, each with its owner and expected saving.
`;
