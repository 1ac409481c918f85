module "queue_name" {
  source  = "registry.tflab.test/platform/naming/random"
  version = "1.3.0"
  project = "jobs"
}

resource "local_file" "queue" {
  filename = "out/${module.queue_name.name}.queue"
  content  = jsonencode(module.queue_name.tags)
}
