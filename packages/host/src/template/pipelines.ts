export const PIPELINES_YAML: string = `pipelines:
  product:
    steps:
      - { name: requirements, preset: pm, mode: draft, prompt: Write the requirements. }
      - { name: design, preset: dev, mode: plan, prompt: Plan the work. }
  content:
    steps:
      - { name: news, preset: news, mode: draft, prompt: Collect today's AI news. }
      - { name: post, preset: marketing, mode: execute, prompt: Post the best item on X. }
  devops:
    steps:
      - { name: code, preset: dev, mode: execute, prompt: Have Codex make the change and open a pull request. }
  launch:
    steps:
      - { name: brief, preset: pm, mode: draft, prompt: Write the launch brief. }
      - { name: post, preset: marketing, mode: execute, prompt: Announce it., needs: [brief] }
      - { name: outreach, preset: sales, mode: draft, prompt: Draft the outreach., needs: [brief] }
  monitoring:
    steps:
      - { name: diagnose, preset: watchdog, mode: plan, prompt: Explain the findings. }
      - { name: decide, preset: coo, mode: plan, prompt: Name the profile that should act. }
  finance:
    steps:
      - { name: report, preset: finance, mode: draft, prompt: Write the monthly cost report. }
      - { name: review, preset: coo, mode: plan, prompt: Review the report. }
`;
