provider "random" {}

module "api" {
  source = "../.."

  domain   = "demo.example.test"
  queue_id = "demo-queue"
}
