local effects = require "spec.effects.support"

describe("docker:", function()
  local RUNS = "run docker:image/alpine"
  effects.specify({
    { "docker ps -a --format '{{.Names}}'", "read docker:containers" },
    { "docker rm -f db web", "destroy docker:container/db", "destroy docker:container/web" },
    { "podman volume rm -a", "destroy docker:volume/*" },
    { "docker volume rm data", "destroy docker:volume/data" },
    { "docker volume rm --help" },
    { "docker rmi app", "change docker:image/app" },
    { "docker builder prune -af", "change docker:builder/*" },
    {
      "docker system prune --volumes",
      "destroy docker:container/*",
      "change docker:image/*",
      "destroy docker:volume/*",
    },
    { "docker compose down", "change docker:services" },
    { "docker compose -f a.yml down -v", "read:use a.yml", "change docker:services", "destroy docker:volume/*" },
    { "docker-compose --dry-run down -v", "read:names dry-run:docker-compose" },
    { "docker build -t app .", "run docker:build", "change docker:image/app", "read:use . recursive" },
    { "docker cp db:/etc/a.conf .", "read docker:container/db", "write a.conf recursive partial" },
    { "docker exec db rm /a", "change docker:container/db", "delete container:/a" },
    { "docker run --rm alpine rm /a", RUNS, "delete new-container:/a" },
    { "docker run --shm-size 1g -v ~:/h alpine rm -rf /h", RUNS, "delete ~ recursive" },
    { "docker run -v .:/app -w /app alpine rm -rf src", RUNS, "delete src recursive" },
    { "docker run --mount type=bind,src=./src,dst=/s alpine rm /s/a.c", RUNS, "delete src/a.c" },
    { "docker run -v data:/d alpine rm -rf /d/old", RUNS, "destroy docker:volume/data" },
    { "docker run --entrypoint sh -v .:/app alpine -c 'rm /app/src/a.c'", RUNS, "delete src/a.c" },
    { "docker run -v data:/d alpine cat /d/a", RUNS, "read docker:volume/data" },
    { "docker run --volumes-from db alpine rm -rf /var/lib", RUNS, "destroy docker:volume/*" },
  }, { ["src/a.c"] = "" })
end)

describe(
  "kubectl:",
  function()
    effects.specify {
      { "kubectl -n prod get pods -o wide", "read kubernetes:pod/*" },
      { "kubectl get secrets", "read kubernetes:secret/*" },
      { "kubectl get secret db -o yaml", "read kubernetes:secret/db", "read secret:kubernetes/db" },
      { "kubectl delete ns prod", "destroy kubernetes:namespace/prod" },
      { "oc delete pvc/a ingresses/b", "destroy kubernetes:pvc/a", "destroy kubernetes:ingress/b" },
      { "kubectl delete -f app.yaml", "read:use app.yaml", "destroy kubernetes:*" },
      { "kubectl delete ns prod --dry-run=client", "read:names dry-run:kubectl" },
      { "kubectl delete ns prod --dry-run=none", "destroy kubernetes:namespace/prod" },
      { "kubectl logs -f web", "read kubernetes:logs" },
      { "kubectl --as x exec db -n prod -- rm /a", "change kubernetes:pod/db", "delete container:/a" },
    }
  end
)
