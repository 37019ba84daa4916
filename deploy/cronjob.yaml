# The nightly sync on Kubernetes 1.27 or later. See docs/deploying.md for the secret that it needs.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: hotelsync
spec:
  schedule: "0 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 21600
  jobTemplate:
    spec:
      # After exit 1 or a crash, the next pod resumes the run.
      backoffLimit: 3
      activeDeadlineSeconds: 72000
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - type: DisruptionTarget
          # Bad settings stay bad, and after exit 3 the run is over: another pod would sync everything again.
          - action: FailJob
            onExitCodes:
              operator: In
              values: [2, 3]
      template:
        spec:
          restartPolicy: Never
          # Process 1 cannot abort itself, so there a crash could exit 2.
          shareProcessNamespace: true
          terminationGracePeriodSeconds: 30
          automountServiceAccountToken: false
          # A Service named hotelsync would otherwise add HOTELSYNC_PORT and the like to the settings.
          enableServiceLinks: false
          volumes:
            - name: tmp # For a zip or a large CSV file.
              emptyDir: {}
          containers:
            - name: hotelsync
              image: hotelsync:latest # Replace with the image that you pushed.
              args: [sync]
              env:
                - name: HOTELSYNC_UPSTREAM_URL
                  value: https://supplier.example
                - name: HOTELSYNC_RATE
                  value: "500"
              envFrom:
                - secretRef:
                    name: hotelsync
              volumeMounts:
                - name: tmp
                  mountPath: /tmp
              resources:
                requests:
                  cpu: 500m
                  memory: 256Mi
                limits:
                  memory: 768Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
