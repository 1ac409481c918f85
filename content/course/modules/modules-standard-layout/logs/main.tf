module "logs" {
  source    = "./modules/logs"
  retention = 30
}
