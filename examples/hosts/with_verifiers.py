"""A `verifiers` 0.4 task with our rewards, scoring a trace that is already written."""

import asyncio

import verifiers.v1 as vf
from verifiers.v1.graph import MessageNode
from verifiers.v1.trace import AgentInfo, TraceTask

import functional_parsers as fp


class Problem(vf.TaskData):
    answer: str


class MathTask(vf.Task[Problem]):
    correct = fp.hosts.for_verifiers(fp.Reward(fp.boxed, fp.math_match))
    well_formed = fp.hosts.for_verifiers(fp.think_format, weight=0.25)


def scored(reply: str) -> vf.Trace:
    task = MathTask(Problem(idx=0, prompt="What is half of 1?", answer="0.5"))
    message = vf.AssistantMessage(content=reply, reasoning_content="Halve it.")
    trace = vf.Trace(
        task=TraceTask(type="MathTask", data=task.data, key=task.key),
        agent=AgentInfo(config=vf.AgentConfig()),
        nodes=[MessageNode(message=message, sampled=True)],
    )
    asyncio.run(task.score(trace))
    return trace


if __name__ == "__main__":
    print(scored(r"\boxed{\frac12}").rewards)
