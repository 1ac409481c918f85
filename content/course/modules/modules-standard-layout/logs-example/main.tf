module "logs" {
  source    = "../.."
  retention = 7
}
output "url" { value = module.logs.url }
