locals {
  limits = {
    errors  = { above = 5, minutes = 2 }
    latency = { above = 800, minutes = 10 }
  }
}

resource "local_file" "alarm" {
  for_each = local.limits

  filename = "out/${var.service_id}-${each.key}.alarm"
  content  = "call if ${each.key} > ${each.value.above} for ${each.value.minutes} minutes\n"
}
