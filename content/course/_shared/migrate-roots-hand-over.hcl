# For a lab in which `platform` hands objects to another root module, under the same addresses.
# Its include block gives the addresses as `moving`, that root's name as `receiver`, and its plan as `receiver_plan`.
locals {
  not_received = [for a in local.moving : a if !survived("platform:${a}", "${local.receiver}:${a}")]
  not_released = [for a in local.moving : a if managed("platform:${a}") || contains(owners("platform:${a}"), "platform")]

  # Sentences about the objects that the receiver lacks, the most urgent first.
  receiver_findings = concat(
    [
      for a in local.not_received : "${local.receiver} has a different object at ${a}, not the one that platform had. Undo the step that put it there."
      if managed("${local.receiver}:${a}")
    ],
    [
      for a in local.not_received : "Do not apply ${local.receiver} yet: its plan would import ${a} and then replace it. Compare the import id and the arguments with the real object."
      if action(local.receiver_plan, a) == "replace"
    ],
    [
      for a in local.not_received : "Do not apply ${local.receiver} yet: its plan would create a new ${a}. It should import the existing one."
      if action(local.receiver_plan, a) == "create"
    ],
    [
      for a in local.not_received : "No state holds the original ${a}. If platform only forgot it, import it into ${local.receiver}. If it was destroyed, undo that step."
      if length(owners("platform:${a}")) == 0
    ],
    [
      for a in local.not_received : "The plan of ${local.receiver} would import ${a}, but state changes only when you apply."
      if contains(["import", "update"], action(local.receiver_plan, a))
    ],
  )

  # Sentences about the objects that platform still has, the most urgent first.
  giver_findings = concat(
    [
      for a in local.not_released : "Do not apply platform yet: its plan would destroy ${a}. It should forget it."
      if contains(["delete", "replace"], action(root.platform.plan, a))
    ],
    [
      for a in local.not_released : "The plan of platform would forget ${a}, but ${contains(local.not_received, a) ? "${local.receiver} should import it first" : "state changes only when you apply"}."
      if action(root.platform.plan, a) == "forget"
    ],
    [
      for a in local.not_released : "${a} has two owners: it is in the state of platform and in the state of ${local.receiver}. Either of them could destroy it."
      if length(owners("platform:${a}")) > 1
    ],
    [
      for a in local.not_released : "platform now has a new object at ${a}. Undo the step that created it."
      if !contains(owners("platform:${a}"), "platform")
    ],
  )
}
