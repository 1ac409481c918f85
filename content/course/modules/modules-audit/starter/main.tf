module "api" {
  source = "./modules/api"

  domain   = "tickets.example.test"
  queue_id = module.worker.queue_id
}

module "worker" {
  source = "./modules/worker"

  name = "printer"
}

module "mailer" {
  source = "./modules/mailer"

  sender = "receipts@example.test"
}
